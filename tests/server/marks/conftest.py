from tests.server.classroom.conftest import teacher, wait

__all__ = ["teacher", "wait"]
