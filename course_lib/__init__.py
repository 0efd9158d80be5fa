"""Data, figures, explorers and checks for the course. Anything heavy loads at first use."""

import lazy_loader

# __init__.pyi lists the names, for this line and for editors alike.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
