"""printing"""

__all__: list[str] = []
