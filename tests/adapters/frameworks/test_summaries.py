"""Where a framework shows a summary, pauses start afresh and the brief is renewed."""

import pytest

from guard import COMPACTION_CLAUSE
from guard.core.errors import InputError
from tests.adapters.frameworks.scripts import letter
from tests.hosts.scripted_model import Turn

pytestmark = pytest.mark.frameworks
PROMO = [letter("A discount.")]
HOLD = "Wait for Cy."


def place_hold(guard):
    guard.hold(HOLD, recipient="cy@example.org")


def assert_renewed_at_the_second_request(mailbox, read):
    assert ["PAUSED" in read[0], "PAUSED" in read[1], mailbox.sent] == [True, True, ["A discount."]]
    assert [each.count(HOLD) for each in mailbox.requests] == [0, 1, 1, 1]
    assert [each.count("# Guard brief") for each in mailbox.requests] == [1] * 4


@pytest.mark.parametrize("sync", [True, False])
def test_langchains_summariser_gets_the_clause(load, guard, mailbox, sync):
    driver = load("langchain")
    from langchain.agents.middleware import SummarizationMiddleware

    from guard.adapters.langchain import guard_summaries

    class Once(SummarizationMiddleware):
        def _should_summarize(self, messages, total_tokens):
            if due := len(messages) == 3 and not summariser.requests:
                place_hold(guard)
            return due

    summariser = driver.model_for([])
    middleware = guard_summaries(guard_summaries(Once(summariser, keep=("messages", 2))))
    read = driver.run(guard, mailbox, [PROMO] * 3, answer=True, sync=sync, brief=True, before=[middleware])
    [prompt] = summariser.requests
    assert prompt.partition("Messages to summarize")[0].count(COMPACTION_CLAUSE) == 1
    assert_renewed_at_the_second_request(mailbox, read)
    with pytest.raises(InputError, match="takes a SummarizationMiddleware"):
        guard_summaries(summariser)


def test_one_langchain_agent_gets_a_fresh_brief_at_each_run_of_a_thread(load, guard):
    driver = load("langchain")
    model = driver.Model(messages=iter(["One.", "Two."]), read={}, requests=[])
    middleware = [driver.GuardMiddleware(guard, brief=True)]
    agent = driver.create_agent(model, middleware=middleware, checkpointer=driver.InMemorySaver())
    agent.invoke(driver.START, driver.THREAD)
    place_hold(guard)
    state = agent.invoke(driver.START, driver.THREAD)
    assert [each.count(HOLD) for each in model.requests] == [0, 1]
    assert HOLD not in str(state)


def test_pydantic_ai_compaction_part(load, guard, mailbox):
    driver = load("pydantic_ai")
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.messages import CompactionPart

    class Compacts(AbstractCapability):
        async def after_model_request(self, ctx, *, request_context, response):
            if len(mailbox.requests) == 1:
                place_hold(guard)
                response.parts = [CompactionPart("So far, nothing."), *response.parts]
            return response

    read = driver.run(guard, mailbox, [PROMO] * 3, brief=True, before=[Compacts()])
    assert_renewed_at_the_second_request(mailbox, read)


def test_google_adk_compaction_event(load, guard, mailbox):
    driver = load("google_adk")
    from google.adk.events import Event, EventActions
    from google.adk.events.event_actions import EventCompaction

    def compact(tool, args, tool_context, tool_response):
        if not guard.holds():
            place_hold(guard)
            summary = driver.Content(role="model", parts=[driver.Part(text="So far, nothing.")])
            compaction = EventCompaction(start_timestamp=0, end_timestamp=1, compacted_content=summary)
            tool_context.session.events.append(Event(author="user", actions=EventActions(compaction=compaction)))

    read = driver.run(guard, mailbox, [PROMO] * 3, brief=True, after_tool_callback=compact)
    assert_renewed_at_the_second_request(mailbox, read)


def test_crewai_summary_after_a_full_context(load, guard, mailbox, monkeypatch):
    driver = load("crewai")
    call, overflowed = driver.Model.call, []

    def overflow_once(model, messages, *args, **options):
        if "# Guard brief" not in str(messages):
            return "So far, nothing."
        if len(model.requests) == 1 and not overflowed:
            overflowed.append(place_hold(guard))
            raise ValueError("maximum context length exceeded")
        return call(model, messages)

    monkeypatch.setattr(driver.Model, "call", overflow_once)
    monkeypatch.setattr(driver, "in_order", lambda script, read: None)  # the first result is summarised unread
    driver.run(guard, mailbox, [PROMO] * 3, brief=True)
    outcomes = [each.outcome for each in guard.engine.ledger().records() if each.outcome]
    assert outcomes == ["pause", "pause", "allow"]
    assert [(each.count("# Guard brief"), each.count(HOLD)) for each in mailbox.requests] == [(1, 0), *[(1, 1)] * 3]


def test_claude_agent_sdk_compaction_and_stop(load, guard):
    def summarise(request):
        place_hold(guard)
        guard.add_pending("issue #83", "@di")
        return Turn(text="<summary>So far, nothing.</summary>")

    prompts = ["Go.", "Go on.", "/compact", "Again."]
    model = load("claude_agent_sdk").converse(guard, [Turn(), Turn(), summarise], prompts, brief=True)
    heard = [model.heard(number) for number in range(len(model.requests))]
    assert [each.count("# Guard brief") for each in heard] == [1] * 5
    assert [COMPACTION_CLAUSE in each for each in heard[:3]] == [False, False, True]
    assert [(HOLD in each, "Before you stop" in each) for each in heard[3:]] == [(True, False), (True, True)]
