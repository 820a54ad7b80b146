import pytest
from redis import Redis

from tests.support import services


@pytest.fixture(scope="package")
def postgresql(needs):
    needs("initdb")
    with services.PostgreSQL() as running:
        yield running


@pytest.fixture(scope="package")
def redis(needs):
    needs("redis-server")
    with services.Redis() as running:
        yield running


@pytest.fixture
def variables(postgresql, redis):
    with Redis.from_url(redis.url) as client:
        client.flushall()
    return services.variables(postgresql.url, redis.url)
