from tests.support.banks import clock  # noqa: F401
from tests.support.databases import database_url  # noqa: F401
