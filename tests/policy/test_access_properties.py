import random
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.domain.decision import Likeness, Live, Outcome, Reason
from kiosk.domain.people import PinResult
from kiosk.policy.challenge import Turn
from kiosk.policy.inputs import Claim, PinGiven, Tick
from kiosk.settings import SecurityLevel
from tests.policy.scripts import ADA, BOB, TURNS, Door, evidence

PEOPLE = [ADA, BOB, replace(BOB, id="cannot turn", pin_instead_of_turn=True)]


def any_claim(dice, person):
    refusal = dice.choice([None] * 6 + [Reason.INACTIVE])
    return Claim(person, refusal, dice.choice([None] * 4 + [Reason.LOCKED_OUT]))


def any_evidence(dice, track):
    likeness, count = dice.choice(
        [(Likeness.CLEAR, 1)] * 4
        + [(Likeness.NEAR_MISS, 1), (Likeness.AMBIGUOUS, 2), (Likeness.UNKNOWN, 0)]
    )
    claims = [any_claim(dice, person) for person in dice.sample(PEOPLE, count)]
    live = dice.choice([Live.YES, Live.YES, Live.UNSURE, Live.UNSURE, Live.NO])
    seen = evidence(*claims, track=track, live=live, likeness=likeness, settled=dice.random() < 0.8)
    return replace(seen, turned=dice.random() < 0.15)


def any_events(dice, door):
    """Mostly a visitor who does as asked, so that the deep states are reached; then anything."""
    time, track, shown = 0.0, 1, any_evidence(dice, 1)
    for _ in range(150):
        time += dice.choice([0.1, 0.3, 0.5])
        if dice.random() < 0.05:
            track += 1
        if dice.random() < (0.05 if door.state.challenge else 0.15):
            shown = any_evidence(dice, track - (dice.random() < 0.1))
        if dice.random() < 0.1:
            yield PinGiven(time, shown, dice.choice(list(PinResult)), dice.choice(PEOPLE).id)
        else:
            turn = TURNS.get(door.state.prompt, Turn(0)) if dice.random() < 0.98 else Turn(30)
            in_view = track if dice.random() < 0.99 else None
            yield Tick(time, in_view, shown, turn, dice.getrandbits(16), True)


def check_visits(dice, level):
    door, attacked, granted, ways_in = Door(level), False, False, set()
    for event in any_events(dice, door):
        before, shown = door.state, event.evidence
        decisions = door.feed(event)
        if door.state.track != before.track:
            attacked = granted = False
        for decision in decisions:
            attacked |= decision.reason is Reason.SPOOF
            if decision.outcome is not Outcome.GRANTED:
                continue
            ways_in.add(decision.reason)
            claim = next(claim for claim in shown.claims if claim.person == decision.person)
            assert shown.track == door.state.track
            assert shown.live is not Live.NO
            assert not (attacked or granted or claim.refusal)
            granted = True
            if decision.reason is Reason.OK:
                assert (level, shown.live, claim.doubt) == (SecurityLevel.FACE, Live.YES, None)
                assert shown.match.person_id == decision.person.id
            elif decision.reason is Reason.CHALLENGE_PASSED:
                assert before.track == shown.track
                assert before.challenge.done == len(before.challenge.sides)
                assert shown.match.person_id == decision.person.id
            else:
                assert decision.reason is Reason.FACE_AND_PIN
                assert before.asked_on.track == shown.track
                assert event.result in (PinResult.OK, PinResult.DURESS)
                assert event.person_id == decision.person.id
    return ways_in


@settings(max_examples=300)
@given(st.integers(0, 2**32), st.sampled_from(SecurityLevel))
def test_no_events_grant_by_face_without_live_matching_evidence_from_one_track(seed, level):
    check_visits(random.Random(seed), level)


def test_those_events_do_reach_every_way_in():
    reached = set().union(*(check_visits(random.Random(n), SecurityLevel.FACE) for n in range(100)))
    assert reached == {Reason.OK, Reason.CHALLENGE_PASSED, Reason.FACE_AND_PIN}
