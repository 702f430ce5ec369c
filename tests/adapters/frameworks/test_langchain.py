import pytest

from tests.adapters.frameworks.scripts import letter, log

pytestmark = pytest.mark.frameworks


@pytest.fixture
def driver(load):
    return load("langchain")


def test_a_synchronous_run_is_guarded_too(driver, guard, mailbox):
    driver.run(guard, mailbox, [[letter("Bounce.")], [letter("A refund.")], [letter()]], answer=True, sync=True)
    assert [entry for entry, _ in log(guard)] == ["allow", "ask", "approved", "allow", "block"]
    assert "Refunds cost money." in mailbox.questions[0]


def test_a_plain_graph_is_guarded_and_a_commands_message_gets_the_reminder(driver, guard):
    from langchain.tools import ToolRuntime
    from langgraph.graph import MessagesState, StateGraph
    from langgraph.prebuilt import ToolNode, tools_condition

    @driver.tool(description="Send a letter.")
    def send_email(to: str, body: str, runtime: ToolRuntime):
        return driver.Command(update={"messages": [driver.ToolMessage("Sent.", tool_call_id=runtime.tool_call_id)]})

    model = driver.model_for([[letter("A discount, no joke.")]] * 2)
    graph = StateGraph(MessagesState).add_node("model", lambda state: {"messages": [model.invoke(state["messages"])]})
    graph.add_node("tools", ToolNode([send_email], wrap_tool_call=driver.GuardMiddleware(guard).wrap_tool_call))
    graph.set_entry_point("model").add_conditional_edges("model", tools_condition).add_edge("tools", "model")
    graph.compile().invoke(driver.START)
    assert model.read["call_0_0"].startswith("PAUSED")
    assert model.read["call_1_0"].startswith("Sent.\n\nREMINDER")


def waiting_agent(driver, guard, tool):
    model, middleware = driver.model_for([[letter("A refund.")]]), [driver.GuardMiddleware(guard)]
    agent = driver.create_agent(model, [tool], middleware=middleware, checkpointer=driver.InMemorySaver())
    agent.invoke(driver.START, driver.THREAD)
    return lambda answer: agent.invoke(driver.Command(resume=answer), driver.THREAD)


@pytest.mark.parametrize("answer", [{"type": "reject"}, {"type": "edit"}, "no"])
def test_anything_but_a_yes_stops_the_call_even_if_its_rule_has_gone(driver, guard, mailbox, project, answer):
    resume = waiting_agent(driver, guard, driver.tool_for(mailbox))
    project.rules("{id: other, reason: Unrelated., forbid: [{contains: zebra}]}")
    assert resume(answer)["messages"][-2].content.startswith("DENIED")
    assert mailbox.sent == []


def test_a_tools_own_interrupt_gets_its_own_answer(driver, guard, mailbox):
    from langgraph.types import interrupt

    tool = driver.tool("send_email", description="Send.")(lambda to, body: mailbox.send(to, interrupt("Signed by?")))
    resume = waiting_agent(driver, guard, tool)
    resume(True)
    resume("The clerk")
    assert mailbox.sent == ["The clerk"]
    assert [entry for entry, _ in log(guard)].count("approved") == 1


def test_the_owner_hears_of_a_providers_tool(driver, guard, caplog):
    middleware = [driver.GuardMiddleware(guard)]
    driver.create_agent(driver.model_for([]), [{"type": "web_search"}], middleware=middleware).invoke(driver.START)
    assert "calls to web_search are not checked" in caplog.text
