from tests.research.conftest import own_shelf, shelf

__all__ = ["own_shelf", "shelf"]
