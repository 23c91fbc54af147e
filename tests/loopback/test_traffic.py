"""The rate limits, counted with a window too long to end during a test."""

from tests.loopback.traffic import RateLimits, Reply, Request


def post(limits, path):
    return limits.apply(Request("POST", path), lambda: Reply(200))


def test_a_channel_takes_five_messages():
    limits = RateLimits(scale=1000)
    replies = [post(limits, "/channels/1/messages") for _ in range(6)]
    assert [reply.status for reply in replies] == [200] * 5 + [429]
    assert [reply.headers["X-RateLimit-Remaining"] for reply in replies] == list("432100")
    assert post(limits, "/channels/2/messages").status == 200


def test_the_bot_gets_fifty_requests_and_interactions_are_exempt():
    limits = RateLimits(scale=1000)
    replies = [post(limits, f"/channels/{number}/messages") for number in range(51)]
    assert [reply.status for reply in replies] == [200] * 50 + [429]
    assert replies[-1].body["global"]
    assert post(limits, "/interactions/1/token/callback").status == 200
