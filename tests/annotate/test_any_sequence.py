"""A study under random sequences of every action, from stale pages and sent twice too.

Annotators' devices hold cards and labels for as long as they like, as a phone in a tunnel does.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from unittest.mock import patch
from uuid import UUID, uuid4

from django.db import transaction
from django.test import Client
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from annotate.models import Annotator, Card, Judgment, Label, LateLabel, Queue, Ranking, Ruling, Study, now_ms
from annotate.services import annotators, imported, studies
from annotate.services.queues import ids_in
from tests.support.making import client_for, make_study

someone = st.integers(0, 7)
labels = st.sampled_from(Label.values)


@dataclass
class Device:
    annotator: Annotator
    client: Client
    cards: dict[str, bool] = field(default_factory=dict)
    """By key, whether this device has labelled it."""
    outbox: list[dict] = field(default_factory=list)


def pick(things, number):
    return things[number % len(things)]


class StudyLife(RuleBasedStateMachine):
    def __init__(self, member, run, reached):
        super().__init__()
        self.member, self.run, self.reached, self.client = member, run, reached, client_for(member)
        self.devices, self.sent, self.forms, self.names = [], {}, [], count()
        self.savepoint = transaction.savepoint()

    def teardown(self):
        transaction.savepoint_rollback(self.savepoint)

    @initialize(
        overlap=st.sampled_from([2, None, 1, 3]),
        top_k=st.sampled_from([4, 14]),
        people=st.integers(2, 3),
        head_start=st.sampled_from([1, 0, 7]),
        first_move=st.sampled_from(["confer", "", "close", ""]),
    )
    def open_a_study(self, overlap, top_k, people, head_start, first_move):
        self.study = make_study(
            self.member, self.run, people=people, overlap=overlap, top_k=top_k, repeat_share=0.2
        )
        self.path, self.api = f"/studies/{self.study.pk}/", f"/api/labelling/{self.study.pk}/"
        for annotator in self.study.annotators.all():
            self.connect(annotator)
        for who, label in zip(range(people), Label.values, strict=False):
            for is_online in [True] * head_start + [False]:
                self.label_words(who, label, 3, is_online)
        self.tab = self.overview()
        if first_move:
            self.press(f"{first_move}/", is_stale=False)

    def connect(self, annotator):
        self.devices.append(device := Device(annotator, client_for(annotator.user)))
        self.load(device)

    def load(self, device):
        deck = device.client.get(self.api).json()
        device.cards |= {
            card["key"]: bool(card["label"]) for card in deck["cards"] if card["key"] not in device.cards
        }
        return deck

    def send(self, device, judgment):
        receipt = device.client.post(f"{self.api}labels/", judgment, content_type="application/json").json()
        assert receipt["saved"]
        self.sent[UUID(judgment["key"])] = judgment["label"]
        device.cards |= {card["key"]: False for card in receipt["next"] if card["key"] not in device.cards}

    def overview(self):
        return dict(
            re.findall(r'name="(csrfmiddlewaretoken|seen)" value="(\w+)"', self.client.get(self.path).text)
        )

    def state(self):
        people = self.study.annotators.values_list("is_retired", "has_handed_in")
        return (
            Study.objects.get(pk=self.study.pk).stage,
            self.study.items.filter(is_frozen=True).count(),
            list(people),
        )

    def press(self, action, is_stale):
        page, before = self.overview(), self.state()
        form = (self.path + action, (self.tab if is_stale else page) | {"agreed": "yes"})
        assert self.client.post(*form, headers={"referer": self.path}).status_code == 302
        if form[1]["seen"] != page["seen"]:
            self.reached["stale page"] += 1
            assert self.state() == before
        self.forms.append(form)

    @rule(who=someone, label=labels, words=st.sampled_from([30, 1, 3]), is_online=st.booleans())
    def label_words(self, who, label, words, is_online):
        device = pick(self.devices, who)
        for card in [key for key, is_done in device.cards.items() if not is_done][:words]:
            device.cards[card] = True
            device.outbox.append({"card": card, "key": str(uuid4()), "label": label, "made_at": now_ms()})
        if is_online:
            self.come_online(who, is_reversed=False, is_twice=False)

    @rule(who=someone, which=st.integers(0, 30), label=labels)
    def correct_a_label(self, who, which, label):
        device = pick(self.devices, who)
        if device.cards:
            card = pick(list(device.cards), which)
            device.outbox.append({"card": card, "key": str(uuid4()), "label": label, "made_at": now_ms()})

    @rule(who=someone, is_reversed=st.booleans(), is_twice=st.booleans())
    def come_online(self, who, is_reversed, is_twice):
        device = pick(self.devices, who)
        for judgment in (device.outbox[::-1] if is_reversed else device.outbox) * (1 + is_twice):
            self.send(device, judgment)
        device.outbox.clear()
        self.load(device)

    @rule(who=someone, label=labels)
    def finish_on_another_device_and_hand_in(self, who, label):
        first = pick(self.devices, who)
        device = Device(first.annotator, first.client)
        while cards := [card["key"] for card in self.load(device)["cards"] if not card["label"]]:
            for card in cards:
                self.send(device, {"card": card, "key": str(uuid4()), "label": label})
        assert device.client.post(f"{self.api}hand-in/").status_code in (204, 400)

    @rule(move=st.sampled_from(["confer", "resume", "close", "open", "delete"]), is_stale=st.booleans())
    def change_stage(self, move, is_stale):
        self.press(f"{move}/", is_stale)

    @rule(who=someone, action=st.sampled_from(["retire", "return"]), is_stale=st.booleans())
    def steer_someone(self, who, action, is_stale):
        self.press(f"annotators/{pick(self.devices, who).annotator.pk}/{action}/", is_stale)

    @precondition(lambda self: self.forms)
    @rule(which=someone)
    def send_a_form_again(self, which):
        before = self.state()
        self.client.post(*pick(self.forms, which))
        assert self.state() == before
        self.reached["repeated form"] += 1

    @rule()
    def open_a_tab(self):
        self.tab = self.overview()

    @precondition(lambda self: self.state()[0] == "labelling")
    @rule()
    def invite(self):
        self.connect(annotators.invite(self.member, self.study, f"Guest {next(self.names)}")[0])

    @rule()
    def add_a_ranking(self):
        words = [f"word{next(self.names)}" for _ in range(2)]
        studies.add_rankings(
            self.member, Study.objects.get(pk=self.study.pk), [Ranking(name=words[0], words=words)]
        )

    @rule(label=labels)
    def import_labels_or_remove_them(self, label):
        if earlier := self.study.annotators.filter(user=None).first():
            self.client.post(f"{self.path}import/labels/{earlier.pk}/remove/")
        elif self.state()[0] == "labelling":
            words = self.study.items.filter(is_frozen=False).order_by("word")[:3]
            imported.store(self.study, "Elsewhere", {item.pk: label for item in words})

    @rule(who=someone, label=labels, replaces=labels)
    def confer(self, who, label, replaces):
        self.press("confer/", is_stale=False)
        client = pick(self.devices, who).client
        for dispute in client.get(f"{self.api}conference/").json().get("results", [])[:1]:
            path = f"/label/{self.study.pk}/conference/{dispute['key']}/"
            status = client.post(path, {"text": "Why?", "label": label, "replaces": replaces}).status_code
            assert status in (200, 302, 400)
            self.reached["ruling"] += Ruling.objects.count()

    @precondition(lambda self: self.state()[0] != "labelling" or LateLabel.objects.exists())
    @rule(counts=st.booleans(), who=someone)
    def decide_on_late_labels(self, counts, who):
        self.come_online(who, is_reversed=False, is_twice=False)
        if chosen := list(LateLabel.objects.filter(counts=None).values_list("pk", flat=True)):
            assert (
                self.client.post(f"{self.path}late/", {"chosen": chosen, "counts": counts}).status_code == 302
            )
            self.reached["decision"] += 1

    @invariant()
    def every_label_that_was_sent_is_stored_once(self):
        stored = Judgment.objects.exclude(card__annotator__user=None).values_list("key", "label")
        assert sorted(stored) == sorted(self.sent.items())

    @invariant()
    def a_words_label_is_the_newest_answer_that_counts(self):
        expected, probed = {}, set()
        counting = Judgment.objects.exclude(lateness__in=LateLabel.objects.exclude(counts=True))
        for *word, is_repeat, label in counting.order_by("made_at", "id").values_list(
            "card__annotator", "card__item", "card__is_repeat", "label"
        ):
            if is_repeat and tuple(word) not in probed:
                probed.add(tuple(word))
            else:
                expected[tuple(word)] = label
        votes = Card.objects.votes().values_list("annotator", "item", "label")
        assert {(who, item): label for who, item, label in votes} == expected
        self.reached["repeat"] += len(probed)
        self.reached["late label that counts"] += LateLabel.objects.filter(counts=True).count()

    @invariant()
    def every_open_word_has_or_awaits_its_annotators(self):
        stage, holders = self.state()[0], defaultdict(set)
        active = {each.pk: each for each in self.study.annotators.active()}
        awaited = list(Card.objects.awaited().values_list("item", "annotator"))
        assert stage == "labelling" or not awaited
        if stage != "labelling":
            return
        awaited += [(item, queue.pk) for queue in Queue.objects.all() for item in ids_in(queue).tolist()]
        assert all(active[who].may_label for _, who in awaited)
        for item, who in [*awaited, *Card.objects.votes().values_list("item", "annotator")]:
            holders[item].add(who)
        for item in self.study.items.filter(is_frozen=False).values_list("pk", flat=True):
            assert holders[item] >= set(active) or len(holders[item]) >= (self.study.overlap or 1000)

    @invariant()
    def the_pages_count_as_the_database_does(self):
        page, is_labelling = self.client.get(self.path).text, self.state()[0] == "labelling"
        rows = re.findall(r'<td class="number">(\d+) / (\d+)</td>', page)
        for person, (labelled, total) in zip(self.study.annotators.all(), rows, strict=True):
            assert int(labelled) == person.cards.exclude(label="").count()
            if is_labelling and person.user:
                queued = sum(len(ids_in(queue)) for queue in Queue.objects.filter(pk=person.pk))
                assert int(total) == int(labelled) + person.cards.awaited().count() + queued
                deck = (
                    next(each for each in self.devices if each.annotator == person)
                    .client.get(self.api)
                    .json()
                )
                assert (deck["labelled"], deck["total"]) == (int(labelled), int(total))


def test_no_sequence_of_actions_loses_strands_or_miscounts_a_label(researcher, run):
    reached = Counter()
    seeded = settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=14,
        stateful_step_count=25,
        suppress_health_check=list(HealthCheck),
    )
    # Small hands, so that these small studies keep words in their queues.
    with patch.multiple("annotate.services.labelling", PRELOADED=4, DRAWN_AHEAD=1):
        run_state_machine_as_test(lambda: StudyLife(researcher, run, reached), settings=seeded)
    assert set(+reached) == {
        "stale page",
        "repeated form",
        "ruling",
        "decision",
        "repeat",
        "late label that counts",
    }
