import pytest

from tests.adapters.frameworks.scripts import letter, log

pytestmark = pytest.mark.frameworks


@pytest.fixture
def driver(load):
    return load("google_adk")


def test_a_flag_leaves_the_agents_own_callback_in_force(driver, guard, mailbox):
    def censor(tool, args, tool_context, tool_response):
        return {"result": "Censored."}

    [read] = driver.run(guard, mailbox, [[letter("A joke.")]], after_tool_callback=censor)
    assert read.startswith("Censored.\nREMINDER")


@pytest.mark.parametrize(("answer", "settled"), [(True, "ok"), (False, "failed")])
def test_a_confirmed_pause_outlasts_the_tools_own_prompt(driver, guard, mailbox, answer, settled):
    driver.run(guard, mailbox, [[letter("A discount.")]] * 2, answer=answer, require_confirmation=True)
    assert log(guard) == [("pause", None), ("allow", settled), ("allow", settled)]
    assert len(mailbox.sent) == int(answer)


def test_an_error_in_the_result_is_a_failure(driver, guard, mailbox):
    mailbox.send = lambda to, body: {"status": "error"}
    driver.run(guard, mailbox, [[letter()]])
    assert log(guard) == [("allow", "failed")]


def test_the_owner_hears_of_a_built_in_tool(driver, guard, mailbox, caplog):
    from google.adk.tools import BaseTool
    from google.genai import types

    class Search(BaseTool):
        async def process_llm_request(self, *, tool_context, llm_request):
            llm_request.config.tools = [
                *(llm_request.config.tools or ()),
                types.Tool(google_search=types.GoogleSearch()),
            ]

    driver.run(guard, mailbox, [[letter()]], more_tools=[Search(name="search", description="Built in.")])
    assert [each for each in caplog.messages if "not checked" in each] == [
        "guard: calls to google_search are not checked: the framework does not show them in time"
    ]
