"""JSON-RPC messages for the tests, and what the ledger made of them."""

from guard.ledger.records import Query

MAIL = {"to": "ann@example.org", "body": "Hello."}


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def call(number, name, arguments, **more):
    return request(number, "tools/call", name=name, arguments=arguments, **more)


def write(number, path, content="x"):
    return call(number, "write_file", {"path": path, "content": content})


def notification(method, **params):
    return {"jsonrpc": "2.0", "method": f"notifications/{method}", "params": params}


def result(number, **fields):
    return {"jsonrpc": "2.0", "id": number, "result": fields or {"content": [{"type": "text", "text": "done"}]}}


def text(response):
    return "\n".join(block["text"] for block in response["result"]["content"])


def endings(guard):
    """How each call that went ahead was settled."""
    with guard.engine.ledger().read() as tables:
        return [
            each.settled for each in tables.records.after(0, Query(), 100) if each.outcome and each.outcome.proceeds
        ]
