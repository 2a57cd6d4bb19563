"""hypothesis"""

__all__: list[str] = []
