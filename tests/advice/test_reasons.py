"""Every kind of reason, held to what its sentence claims.

Facts about the cards are worked out here afresh. Chances are checked on deals that the reason did not use.
"""

import pickle
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import chain

import pytest

import teendo
from random_play import random_states
from teendo import Hand, Phase, Rules
from teendo.advice.methods import method_for
from teendo.advice.policy import move_of
from teendo.advice.reasons import before_play, misere, play
from teendo.advice.reasons.choosing import Rival, _kinds, find_reason
from teendo.advice.reasons.comparison import Comparison, Fates, Tried
from teendo.advice.sampler import Deals
from teendo.core.cards import CARD_OF_BIT
from teendo.solving.limits import Limits

EVERY_KIND = chain(play.FOR_A_LATER_CARD, play.FOR_A_LEAD, misere.FOR_A_CARD, *before_play.KINDS.values())
KINDS = {kind.say.__name__: kind for kind in EVERY_KIND}
EXAMPLES = 2  # Of each kind.
CARD = r"(?:10|[2-9JQKA])[♠♥♦♣]"
CHANCE = r"almost always|almost never|half the time|\d times? in 10"
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]


def method_of(view):
    return method_for("playouts", view, (), 150, 0, Limits(threads=1))


def views():
    """Yield the views of random play. The long games are dear, so they join in only for what they alone have."""
    for seed in range(150):
        if seed < 8:
            state = teendo.GameState.start("polish-3-5-8", seed=seed)
            yield state.view()
            state = state.apply("trump misere")
            while state.deal:
                yield state.view()
                state = state.apply(teendo.bot_action(state, teendo.BOTS["rules"]))
        yield from (state.view() for state in random_states(Rules("3-2-5"), seed, hands=2))
        for game, hands in ("532", 1), ("3-5-8", 2), ("7-8", 1):
            for view in (state.view() for state in random_states(Rules(game), seed, hands) if seed < 25):
                if view.phase != Phase.PLAY or (game == "7-8" and seed < 6):
                    yield view


@cache
def examples():
    found = defaultdict(list)
    for view in views():
        wanted = [kind.say for kind in _kinds(view) if len(found[kind.say.__name__]) < EXAMPLES]
        if not wanted or len((method := method_of(view)).plans) == 1:
            continue
        deals = method.every or method.draw("", range(300))
        sides = sorted((Tried(plan, Fates(method.hand, deals, plan)) for plan in method.plans), key=tricks_of)
        sides = sides[:: view.ranking.trump.sign]
        if view.phase == Phase.CAUGHT:  # It pays to pass unless all ten are likely.
            sides.sort(key=lambda side: side.fates.chance_of(lambda won: won == 10) if side.plan[0].suit else 0.5)
        for say in wanted:
            comparisons = (Comparison(view, method.hand, sides[-1], worse) for worse in sides[:-1])
            clear = (c for c in comparisons if c.gain >= 0.2 or view.phase == Phase.CAUGHT)
            said = ((c, reason.text) for c in clear if (reason := say(c)))
            if example := next(said, None):
                found[say.__name__].append(example)
        if all(len(found[name]) >= EXAMPLES for name in KINDS):
            break
    return found


def tricks_of(side):
    return side.fates.wins()


class Claims:
    """A sentence, with the plain facts to check it by."""

    def __init__(self, comparison, text):
        self.view = view = comparison.view
        self.text, self.order = text, view.ranking
        self.cards = [teendo.parse_cards(symbol)[0] for symbol in re.findall(CARD, text)]
        self.chances = re.findall(CHANCE, text)
        self.figures = [float(figure) for figure in re.findall(r"\d\.\d", text)]
        self.good_cards, self.bad_cards = comparison.better.cards, comparison.worse.cards
        self.good, self.bad = (next(iter(cards), None) for cards in (self.good_cards, self.bad_cards))
        self.called = comparison.better.plan[0], comparison.worse.plan[0]
        self.method = method = method_of(view)
        self.deals = method.every or method.draw("other deals", range(1500))
        self.after_good, self.after_bad = (
            Fates(method.hand, self.deals, side.plan) for side in (comparison.better, comparison.worse)
        )
        self.mine = view.hand | view.face_up[view.seat] if view.face_up else view.hand
        self.unseen = [card for card in view.rules.pack if card not in (*self.mine, *view.played, *view.discard)]
        self.trumps = self.order.suits.get(view.trump, Hand())
        self.next = (view.seat + 1) % view.rules.seats

    def suit(self, card):
        return self.order.suits[self.order.suit_of(card)]

    def held(self, card):
        return self.mine & self.suit(card)

    def higher(self, card):
        rank = self.order.rank_of
        return Hand(other for other in self.unseen if other in self.suit(card) and rank(other) > rank(card))

    def outranks(self, card, other):
        return card in self.suit(other) and self.order.rank_of(card) > self.order.rank_of(other)

    def leads_trick(self, card):
        return self.order.winner([*self.view.trick, card]) == len(self.view.trick)

    def says(self, *chances):
        """The sentence's chances are these, as nearly as its words and 300 deals can say."""
        assert len(chances) == len(self.chances)
        for words, chance in zip(self.chances, chances, strict=True):
            said = {"almost always": 1, "almost never": 0, "half the time": 0.5}.get(words)
            assert chance == pytest.approx(int(words[0]) / 10 if said is None else said, abs=0.17)

    def says_tricks(self, *figures):
        assert self.figures == pytest.approx(figures, abs=0.25)

    def good_wins_now(self):
        """Return the chance that the sentence should give: none if it says that the trick is certain."""
        now = self.after_good.takes_trick(self.view.seat)
        assert self.leads_trick(self.good)
        if "for certain" not in self.text:
            return [now]
        last = len(self.view.trick) == self.view.rules.seats - 1
        trick = [*self.view.trick, self.good]
        assert last or all(self.order.winner([*trick, card]) == len(trick) - 1 for card in self.unseen)
        return []

    def gain(self, cards):
        return self.after_good.wins(cards) - self.after_bad.wins(cards)

    def count_before(self, word):
        return NUMBERS.index(re.search(rf"(\w+) {word.removesuffix('s')}s?\b", self.text)[1])


def check_ruffs(it):
    led = it.view.trick[0]
    assert not it.held(led)
    assert f"no {it.order.suit_of(led).word}" in it.text
    assert it.cards == [it.good]
    assert it.good in it.trumps
    it.says(*it.good_wins_now())


def check_takes_the_trick(it):
    assert not it.leads_trick(it.bad)
    assert it.cards == ([it.good] if "keep it" in it.text else [it.good, it.bad])
    it.says(*it.good_wins_now(), *[it.after_bad.wins(Hand([it.good]))] * ("keep it" in it.text))


def check_plays_high_enough(it):
    assert len(it.view.trick) == 1
    assert it.text.startswith(f"{it.view.players[it.next]} plays after you")
    it.says(it.after_bad.takes_trick(it.next), *it.good_wins_now())


def check_cannot_win(it):
    high, winning = it.cards
    assert high == it.bad
    assert winning == it.view.trick[it.order.winner(it.view.trick)]
    assert not it.leads_trick(high)
    assert it.outranks(high, it.good)
    assert it.gain(it.held(high)) > 0


def check_wins_cheaply(it):
    assert it.cards == [it.good, it.bad]
    assert it.outranks(it.bad, it.good)
    it.says(*it.good_wins_now())


def check_saves_the_trump(it):
    assert it.bad in it.trumps
    assert not it.held(it.view.trick[0])
    if "overruffs" in it.text:
        it.says(it.after_bad.trick_goes_to(it.higher(it.bad)))
    elif it.figures:
        it.says_tricks(it.after_good.wins(it.trumps), it.after_bad.wins(it.trumps))
    else:
        assert abs(it.gain(it.trumps)) < 0.3
        assert it.after_bad.wins(Hand([it.good])) < 0.4


def check_throws_a_winner(it):
    assert it.cards == [it.good, it.bad]
    assert not it.held(it.view.trick[0])
    if it.chances:
        it.says(it.after_good.wins(Hand([it.bad])))
    else:
        it.says_tricks(it.after_good.wins(it.held(it.bad)), it.after_bad.wins(it.held(it.bad)))


def check_keeps_it_hidden(it):
    assert it.good in it.view.face_up[it.view.seat]
    assert it.bad in it.view.hand & it.suit(it.good)


def check_gives_up_the_lead(it):
    assert it.after_good.takes_trick(it.view.seat) < 0.6
    it.says_tricks(it.after_good.wins(it.held(it.bad)), it.after_bad.wins(it.held(it.bad)))


def check_now_or_never(it):
    it.says(it.after_good.takes_trick(it.view.seat), it.after_bad.wins(Hand([it.good])))


def check_works_on_the_suit(it):
    assert Hand(it.cards) == it.held(it.good)
    it.says_tricks(it.after_good.wins(it.held(it.good)), it.after_bad.wins(it.held(it.good)))


def check_keeps_a_long_suit(it):
    assert Hand(it.cards) <= it.bad_cards - it.good_cards
    assert len(it.held(it.cards[0])) >= 3
    it.says_tricks(it.after_good.wins(it.suit(it.cards[0])), it.after_bad.wins(it.suit(it.cards[0])))


def check_worth_spending(it):
    def gain(call, fates):
        return 3 - fates.wins() if call.suit == "misere" else fates.wins() - 8

    good, bad = gain(it.called[0], it.after_good), gain(it.called[1], it.after_bad)
    if "these cards suit" in it.text:
        it.says_tricks(abs(good), abs(bad))
    else:
        assert it.figures[0] == pytest.approx(bad - good, abs=0.3)
        assert it.figures[1] >= it.figures[0]


def check_ducks(it):
    now, instead = (fates.takes_trick(it.view.seat) for fates in (it.after_good, it.after_bad))
    assert it.leads_trick(it.good) != ("cannot win" in it.text)
    it.says(instead, *[now] * it.leads_trick(it.good))


def check_sheds_a_winner(it):
    assert it.cards[0] in it.good_cards - it.bad_cards
    it.says(it.after_bad.wins(Hand(it.cards)))


def check_keeps_a_low_card(it):
    [card] = it.cards
    assert card in it.bad_cards - it.good_cards
    assert card != max(it.held(card))
    it.says_tricks(it.after_good.wins(it.held(card)), it.after_bad.wins(it.held(card)))


def check_clears_a_suit(it):
    assert Hand(it.cards) == it.held(it.cards[0]) <= it.good_cards
    assert it.gain(it.mine - Hand(it.cards)) < 0


def check_keeps_an_exit(it):
    assert Hand(it.cards) <= it.bad_cards - it.good_cards
    assert it.after_good.wins(Hand(it.cards)) < 0.4


def check_works_the_danger_off(it):
    assert any(card in it.suit(it.cards[0]) for card in it.unseen)
    it.says_tricks(it.after_good.wins(it.held(it.cards[0])), it.after_bad.wins(it.held(it.cards[0])))


def check_holds_up(it):
    assert it.after_good.takes_trick(it.view.seat) < 0.4 < it.after_bad.takes_trick(it.view.seat)
    it.says(it.after_good.wins(Hand([it.bad])))


def check_sure_line(it):
    view = it.view
    left = view.rules.tricks - sum(view.won)
    need = view.won[view.seat] + left if "every trick" in it.text else view.needs[view.seat]
    assert "every trick" in it.text or f"the {need} that" in it.text
    for sample in it.deals.samples[:20]:
        hands = [Hand.from_bits(bits) for bits in sample.hands]
        hands = [hand | shown for hand, shown in zip(hands, view.face_up, strict=False)] or hands
        start = view.leaders[-1]
        for place, card in enumerate(view.trick):
            hands[(start + place) % len(hands)] |= card
        ending = " / ".join(" ".join(hand) for hand in hands)
        result = teendo.solve(ending, view.trump, game=view.rules, leader=start, played=[*view.trick, it.good])
        assert view.won[view.seat] + result.guaranteed[view.seat] >= need
    it.says(it.after_bad.chance_of(lambda won: view.won[view.seat] + won < need))


def check_may_be_ruffed(it):
    view, suit, ruffed = it.view, it.order.suit_of(it.bad), it.after_bad.ruffed(Hand([it.bad]))
    assert it.cards == [it.bad]
    assert suit != view.trump
    if "shown out" in it.text:
        named = [seat for seat, name in enumerate(view.players) if name in it.text]
        failed = {
            view.seat_of(place)
            for place, card in enumerate(view.played)
            if card.suit != suit == view.played[place - place % 3].suit
        }
        assert named
        assert set(named) <= failed - {view.seat_of(len(view.played) - back - 1) for back in range(len(view.trick))}
        assert ruffed > 0.15
        return
    if "still out" in it.text:
        assert it.count_before(suit.word) == sum(card in it.suit(it.bad) for card in it.unseen)
    it.says(ruffed)


def check_higher_card_out(it):
    *above, card = it.cards
    assert (Hand(above), card) == (it.higher(it.bad), it.bad)
    it.says(it.after_bad.takes_trick(it.view.seat), it.after_good.wins(Hand([card])))


def check_keeps_guard(it):
    guard, honour, *above = it.cards
    assert guard in it.bad_cards
    assert Hand(above) == it.higher(honour)
    assert len(it.held(honour) - it.bad_cards) <= len(above) < len(it.held(honour) - it.good_cards)
    assert it.gain(Hand([honour])) > 0


def check_makes_void(it):
    assert it.held(it.cards[0]) <= Hand(it.cards) <= it.good_cards
    assert it.text.endswith(f"ruff {it.cards[0].suit.word}")
    assert it.mine & it.trumps
    assert it.after_good.ruffs() > it.after_bad.ruffs()


def check_turns_a_card(it):
    assert it.cards == [it.good]
    assert it.good in it.view.covering[it.view.seat]
    assert it.gain(Hand(it.unseen)) > 0


def check_draws_trumps(it):
    assert it.count_before("trumps") == sum(card in it.trumps for card in it.unseen)
    assert it.cards[0] == it.good
    assert it.good in it.trumps
    at_risk = Hand(it.cards[1:]) or Hand(card for card in it.mine if f"your {card.suit.word}" in it.text)
    assert it.after_bad.ruffed(at_risk) > it.after_good.ruffed(at_risk)


def check_top_card_first(it):
    assert not it.higher(it.good)
    assert it.outranks(it.good, it.bad)
    if "may fall" in it.text:
        assert it.cards == [*it.higher(it.bad), it.good, it.bad]
    else:
        it.says(1 - it.after_bad.takes_trick(it.view.seat))


def check_cashes_in_time(it):
    tops = Hand(card for card in it.held(it.good) if not it.higher(card))
    assert it.cards == [it.good]
    assert it.good in tops
    assert it.gain(tops) > 0
    assert "ruffed" not in it.text or it.after_bad.ruffed(tops) > it.after_good.ruffed(tops)


def check_keeps_trumps(it):
    assert it.bad in it.trumps
    assert it.after_good.ruffs() > it.after_bad.ruffs()
    left = it.mine - Hand(it.cards) if "after" in it.text else it.mine
    assert not any(left & it.order.suits[suit] for suit in teendo.SUITS if suit.word in it.text)


def check_waits_for_the_suit(it):
    holding = it.held(it.bad)
    assert Hand(it.cards) & it.mine == holding
    assert all(card in it.unseen and card in it.suit(it.bad) for card in Hand(it.cards) - holding)
    it.says_tricks(it.after_good.wins(holding), it.after_bad.wins(holding))


def check_sets_up_the_suit(it):
    card, *stoppers, own = it.cards
    assert card == it.good
    assert own in it.held(card)
    assert Hand(stoppers) == it.higher(own)
    it.says(it.after_good.trick_goes_to(Hand(stoppers)))


def check_leads_low(it):
    assert it.outranks(it.bad, it.good)
    assert it.gain(it.held(it.bad)) > 0
    it.says(1 - it.after_bad.takes_trick(it.view.seat))


def check_forces_a_trump(it):
    assert it.good not in it.trumps
    assert it.gain(it.trumps) > 0
    it.says(it.after_good.trick_goes_to(it.trumps - it.mine))


def check_winner_can_wait(it):
    assert it.cards == [it.bad]
    assert not it.higher(it.bad)
    it.says(it.after_good.wins(Hand([it.bad])))


def check_longer_suit(it):
    long, short = (it.count_before(action.suit.word) for action in it.called)
    assert [long, short] == [len(it.mine.of_suit(action.suit)) for action in it.called]
    assert long > short
    assert all(ace in it.mine and it.after_good.wins(Hand([ace])) > 0.6 for ace in it.cards)


def check_stronger_suit(it):
    strong, weak = (it.mine.of_suit(action.suit) for action in it.called)
    assert it.cards == [*strong, *weak]
    it.says_tricks(it.gain(strong), *[-it.gain(weak)] * ("nothing" not in it.text))
    assert "nothing" not in it.text or -it.gain(weak) < 0.15


def check_defers(it):
    assert it.called[0].verb == "defer"
    assert it.count_before(it.called[1].suit.word) == len(it.mine.of_suit(it.called[1].suit))


def check_names_a_suit(it):
    assert it.called[1].verb == "defer"
    assert it.cards == list(it.mine.of_suit(it.called[0].suit))


def check_full_caught(it):
    action, fates = (it.called[0], it.after_good) if it.called[0].suit else (it.called[1], it.after_bad)
    assert action.suit.word in it.text
    it.says(fates.chance_of(lambda won: won == 10))


def check_keeps_a_trump(it):
    assert Hand(it.cards) <= it.bad_cards & it.trumps
    it.says_tricks(it.after_good.wins(it.trumps), it.after_bad.wins(it.trumps))


def check_keeps_a_winner(it):
    assert Hand(it.cards) <= it.bad_cards - it.good_cards
    it.says(it.after_good.wins(Hand(it.cards)))


def check_takes_the_sand(it):
    card, *put_away = it.cards
    assert card in it.view.sand
    assert Hand(put_away) == it.good_cards
    it.says(it.after_good.wins(Hand([card])))


def check_gets_a_reply(it):
    (card,) = it.cards
    assert card in it.good_cards - it.bad_cards
    assert f"{it.view.players[it.view.debts[0].debtor]} must" in it.text
    assert it.gain(Hand(other for other in it.unseen if other.suit == card.suit)) > 0


@pytest.mark.parametrize("kind", KINDS)
def test_a_reason_is_true(kind):
    assert examples()[kind], "no position gave this kind of reason"
    for comparison, text in examples()[kind]:
        print(comparison.view, text)
        globals()[f"check_{kind}"](Claims(comparison, text))


@pytest.mark.parametrize("rules", [Rules("3-2-5"), Rules("3-2-5", sevens_high=True), Rules("9-5-2")], ids=str)
def test_the_fates_of_cards_are_those_that_the_referee_sees(rules):
    in_play = [state.view() for state in random_states(rules, 3) if state.phase == Phase.PLAY]
    for view in in_play[1:12:2]:
        method = method_of(view)
        for number in range(4):
            deals, plan = method.draw("", range(number, number + 1)), method.plans[-1]
            *hands, aside, luck = deals.words
            luck -= luck % 25  # The seating with the strongest style in every seat, whose choices `options` shows.
            deals = Deals(rules, deals.weights, words=[*hands, aside, luck])
            hand, played = method.hand.dealt(hands, aside, luck), list(view.played)
            while len(played) < 3 * rules.tricks:
                first = len(played) == len(view.played)
                move = move_of(plan[0]) if first else max(hand.options(), key=lambda option: option[1])[0]
                hand.apply(move)
                played.append(CARD_OF_BIT[move])
            end, order, fates = replace(view, played=tuple(played)), view.ranking, Fates(method.hand, deals, plan)
            won, ruffs, ruffed = [], 0, []
            for at in range(len(view.leaders) - 1, rules.tricks):
                trick, place = played[3 * at : 3 * at + 3], (view.seat - end.leaders[at]) % 3
                own, suits = trick[place], list(map(order.suit_of, trick))
                won += [own] * (end.leaders[at + 1] == view.seat)
                ruffs += own in won and suits[place] != suits[0]
                if view.trump in suits[place + 1 :] and order.winner(trick[: suits.index(view.trump) or 1]) == place:
                    ruffed += [own] * (suits[place] != view.trump and suits[0] != view.trump)
            assert [card for card in rules.pack if fates.wins(Hand([card]))] == list(Hand(won))
            assert [card for card in rules.pack if fates.ruffed(Hand([card]))] == list(Hand(ruffed))
            assert (fates.ruffs(), fates.takes_trick(end.leaders[len(view.leaders)])) == (ruffs, 1)


def test_with_no_clear_reason_only_the_gain_is_given():
    view = teendo.make_view("AKJ87.J9..QJ8", trump="C", seat=1, up=[1, -1, 0], game=Rules("3-2-5", owing_tricks=True))
    owe, pulled = ((action,) for action in view.legal)
    reason = find_reason(method_of(view), pulled, [Rival(owe, 0.42)])
    assert reason == ("gain", "Being pulled from gains 0.4 points on average over owing a trick.", "", {})


def test_advice_gives_its_reason_and_keeps_it_in_a_pickle():
    view = teendo.make_view("T.Q8.AKQJ98.", trump="C", played="AH 9H 7H TH JH")
    advice = teendo.advise(view, samples=300, seed=1)
    assert advice.why.startswith("Q♥ wins this trick for certain")
    assert pickle.loads(pickle.dumps(advice)).why == advice.why
    assert teendo.advise(view, samples=40, seed=1, method="open").why.startswith("Q♥ wins this trick for certain")


def test_a_hint_says_which_card_its_warning_is_about():
    view = teendo.make_view("K7.AKT8.AT8.8", trump="H", seat=0, phase="play")
    method = method_of(view)
    king, club = (next(plan for plan in method.plans if plan[0].card == card) for card in ("KS", "8C"))
    assert find_reason(method, club, [Rival(king, 0.5)], name_the_rival=True).text.startswith("Not K♠: A♠ is")


def test_a_forced_card_and_equal_cards_need_no_reason():
    forced = teendo.make_view("AKJ87.J..QJ98", trump="C", played="AH")
    equal = teendo.make_view("AKJ87.QJ..QJ8", trump="C", played="AH")
    assert teendo.advise(forced, samples=10).why == "There is no other choice."
    assert teendo.advise(equal, samples=10).why == "Your cards all do the same job here."


@pytest.mark.parametrize(
    ("hand", "said", "choice", "kind"),
    [
        ("KJ.AK8.AKJT.T", {"trump": "D"}, "AH", "gives_up_the_lead"),
        ("AQ2.8432.K8742.AKQT7532", {"trump": "C", "game": "9-5-2"}, "2S 3H 2H 2D", "keeps_a_long_suit"),
        ("K7.AKT8.AT8.8", {"trump": "H"}, "KS", "higher_card_out"),
    ],
)
def test_why_gives_the_kind_and_facts_of_a_reason(hand, said, choice, kind):
    decision = teendo.why(hand, choice, **said)
    assert decision.kind == kind
    assert decision.facts.get("more", decision.facts.get("later")) > decision.facts.get("fewer", 0.3)


def test_a_close_call_is_between_the_two_long_suits_and_goes_to_the_stronger():
    for seed in (1, 2):
        advice = teendo.advise_trump("985.AJT95.AJT83.J53", seed=seed)
        assert advice.best == "H"
        assert "diamonds" in advice.why


def test_a_defender_with_two_trumps_is_not_told_to_draw_six():
    assert "draw" not in teendo.advise("QT.JT.KQJ.Q9", "H", seat=1, played="KC AC 8C", seed=1).why


def test_a_return_is_the_cheaper_card_with_no_reason_about_a_card_that_nobody_would_give():
    advice = teendo.advise("QT8.JT.KQJ9.A9", "C", seat=0, events=["0: pull TH from 1"], seed=1)
    assert "JD" not in advice.best.cards
    assert "K♦" not in advice.why
