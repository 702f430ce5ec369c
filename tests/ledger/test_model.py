"""Holds the guard and its ledger to a model of one limit and of holds, whatever the order of events."""

from datetime import timedelta
from itertools import count

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from tests.calls import mail
from tests.chain import first_break

PEOPLE = st.sampled_from(["ines@example.org", "olu@example.org"])
MOST, WINDOW = 2, timedelta(minutes=60)
RUNS = count()


class Machine(RuleBasedStateMachine):
    def __init__(self, project):
        super().__init__()
        self.project, self.clock, self.guard = project, project.clock, project.open()
        self.run = next(RUNS)  # runs share a ledger, so each writes to people of its own
        self.spent = {}  # verdict id: (person, time)
        self.holds = {}  # hold id: (person, since, end), with no end if it waits for a reply
        self.verdicts, self.settled = [], set()

    def address(self, person):
        return f"run{self.run}.{person}"

    def open_holds(self):
        return {key: hold for key, hold in self.holds.items() if hold[2] is None or hold[2] > self.clock()}

    @rule(person=PEOPLE, times=st.integers(1, 3))
    def check(self, person, times):
        for _ in range(times):
            recent = [at for to, at in self.spent.values() if to == person and at + WINDOW > self.clock()]
            expected = {f"hold:{key}" for key, hold in self.open_holds().items() if hold[0] == person}
            expected |= {"two"} if len(recent) >= MOST else set()
            previewed = self.guard.preview(*mail(self.address(person)))
            verdict = self.guard.check(*mail(self.address(person)))
            assert {finding.decision_id for finding in verdict.findings} == expected
            assert verdict.outcome == previewed.outcome == ("block" if expected else "allow")
            self.verdicts.append(verdict.id)
            if not expected:
                self.spent[verdict.id] = person, self.clock()

    @precondition(lambda self: self.verdicts)
    @rule(back=st.integers(0, 5), ok=st.booleans())
    def settle(self, back, ok):
        chosen = self.verdicts[-1 - back % len(self.verdicts)]
        self.guard.settle(chosen, ok)
        if not ok and chosen not in self.settled:
            self.spent.pop(chosen, None)
        self.settled.add(chosen)

    @rule(person=PEOPLE, minutes=st.sampled_from([None, 1, 60]))
    def hold(self, person, minutes):
        end = minutes and self.clock() + timedelta(minutes=minutes)
        hold = self.guard.hold("Wait.", recipient=self.address(person), until=end or "reply")
        self.holds = {**self.open_holds(), hold.id: (person, self.clock(), end)}  # a new hold clears out ended ones

    @rule(person=PEOPLE, automatic=st.booleans())
    def reply(self, person, automatic):
        waiting = {
            key for key, (to, since, end) in self.holds.items() if to == person and not end and since <= self.clock()
        }
        ended = self.guard.received(self.address(person), automatic=automatic)
        assert {hold.id for hold in ended} == (set() if automatic else waiting)
        for hold in ended:
            del self.holds[hold.id]

    @rule(minutes=st.sampled_from([-30, 1, 30, 59, 60]))
    def move_the_clock(self, minutes):
        self.clock.advance(minutes=minutes)

    @rule()
    def restart(self):
        self.guard.close()
        self.guard = self.project.open()

    @invariant()
    def the_open_holds_are_the_models(self):
        assert {hold.id for hold in self.guard.holds()} == set(self.open_holds())

    def teardown(self):
        self.clock.advance(days=1)
        for hold in self.guard.holds():
            self.guard.release(hold)
        with self.guard, self.guard.engine.ledger().read() as tables:
            assert first_break(tables)[1] is None


def test_the_ledger_follows_the_model(project, each_store):
    project.config("packs: []")
    project.rules("{id: two, limit: {action: email.send, max: 2, per: 60m, by: recipient}}")
    chosen = settings(max_examples=20, stateful_step_count=25, derandomize=True, database=None, deadline=None)
    run_state_machine_as_test(
        lambda: Machine(project), settings=settings(chosen, suppress_health_check=list(HealthCheck))
    )
