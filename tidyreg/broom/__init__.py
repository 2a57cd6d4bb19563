"""broom"""

__all__: list[str] = []
