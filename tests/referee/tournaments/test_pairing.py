from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.tournaments import pairing, rounds
from referee.values import InputError
from tests.referee.tournaments.playing import Evening

seeds = st.integers(0, 10**6)


def meetings(played):
    return Counter(frozenset(match.entrants) for each in played for match in each.matches)


def partnerships(played):
    return Counter(frozenset(side) for each in played for match in each.matches for side in match.sides)


def byes(played):
    return Counter(entrant for each in played for entrant in each.byes)


def pairs_of(one_round):
    return [match.entrants for match in one_round.matches]


def can_all_be_paired(people, is_fresh):
    """By trying every way, which shares nothing with the product's matching."""
    if not people:
        return True
    first, *rest = people
    return any(
        is_fresh(first, other) and can_all_be_paired([p for p in rest if p != other], is_fresh)
        for other in rest
    )


class TestSwiss:
    @settings(max_examples=30)
    @given(st.integers(2, 12), seeds)
    def test_no_rematch_and_no_second_bye_for_as_many_rounds_as_the_field_allows(self, entrants, seed):
        most = entrants - 1 + entrants % 2
        played = Evening("swiss", entrants, seed=seed, rounds=most).play_out()
        assert len(played) == most
        assert all(sorted(each.entrants) == list(range(1, entrants + 1)) for each in played)
        assert max([*meetings(played).values(), *byes(played).values()]) == 1

    @given(st.integers(4, 9), st.lists(st.sampled_from(["enter", "withdraw", "stay"]), max_size=8), seeds)
    def test_with_entries_and_withdrawals_a_repeat_comes_only_when_every_pairing_has_one(
        self, entrants, news, seed
    ):
        evening = Evening("swiss", entrants, seed=seed, rounds=len(news) + 1)
        evening.play_a_round()
        for number, event in enumerate(news):
            active = [each.number for each in evening.tournament.entrants if not each.withdrawn]
            if event == "enter":
                evening.enter(f"Late{number} & Later{number}")
            elif event == "withdraw" and len(active) > 2:
                evening.withdraw(evening.chance.choice(active))
            active = [each.number for each in evening.tournament.entrants if not each.withdrawn]
            met, rested = meetings(evening.tournament.rounds), byes(evening.tournament.rounds)

            def is_fresh(one, other, met=met, rested=rested):
                return not (rested[one] if other is None else met[frozenset((one, other))])

            new = evening.play_a_round()
            assert sorted(new.entrants) == active
            is_all_fresh = all(
                is_fresh(*pair) for pair in [*pairs_of(new), *((each, None) for each in new.byes)]
            )
            assert is_all_fresh == can_all_be_paired(active + [None] * (len(active) % 2), is_fresh)

    @settings(max_examples=4)
    @given(st.integers(33, 45), seeds)
    def test_a_large_field_has_no_repeat_either(self, entrants, seed):
        played = Evening("swiss", entrants, seed=seed, rounds=9).play_out()
        assert max([*meetings(played).values(), *byes(played).values()]) == 1

    def test_neighbours_meet_and_the_lowest_without_a_bye_gets_it(self):
        evening = Evening("swiss", 7).without_lots()
        first = evening.pair()
        assert (pairs_of(first), first.byes) == ([(1, 2), (3, 4), (5, 6)], (7,))
        for match, lost in zip(first.matches, (10, 20, 60), strict=True):
            evening.finish(match, 100, lost)
        assert evening.order == [1, 3, 7, 5, 6, 4, 2]
        second = evening.pair()
        assert (pairs_of(second), second.byes) == ([(1, 3), (7, 5), (6, 4)], (2,))

    def test_the_first_round_is_by_lot(self):
        assert len({tuple(pairs_of(Evening("swiss", 8, seed=seed).pair())) for seed in range(5)}) == 5

    @pytest.mark.parametrize(("entrants", "planned"), [(2, 1), (4, 3), (9, 4), (16, 4), (17, 5)])
    def test_by_default_there_are_rounds_enough_to_leave_one_unbeaten(self, entrants, planned):
        assert len(Evening("swiss", entrants).play_out()) == planned

    def test_a_round_waits_for_every_result(self):
        evening = Evening("swiss", 4)
        evening.finish(evening.pair().matches[0], 100, 0)
        with pytest.raises(InputError, match="Round 1 still lacks 1 result"):
            evening.pair()


class TestRotatingPartners:
    def test_first_and_third_play_second_and_fourth_and_four_use_up_their_partners_in_three_games(self):
        evening = Evening("swiss", 4, "rotating", rounds=3).without_lots()
        played = evening.play_out()
        assert played[0].matches[0].sides == ((1, 3), (2, 4))
        assert rounds.pairing_of(played[0].matches[0], evening.tournament).players == ("P1", "P2", "P3", "P4")
        assert list(partnerships(played).values()) == [1] * 6

    @settings(max_examples=25)
    @given(st.integers(8, 19), seeds)
    def test_no_repeated_partner_and_byes_go_round(self, entrants, seed):
        played = Evening("swiss", entrants, "rotating", seed, rounds=4).play_out()
        rested = byes(played)
        assert {len(each.byes) for each in played} == {entrants % 4}
        assert max(partnerships(played).values()) == 1
        assert max(rested.values(), default=0) - min(rested[n] for n in range(1, entrants + 1)) <= 1

    @pytest.mark.parametrize(("entrants", "length"), [(4, 3), (5, 5), (8, 7), (9, 9), (16, 15)])
    def test_in_a_round_robin_everybody_partners_everybody_once(self, entrants, length):
        played = Evening("round-robin", entrants, "rotating").play_out()
        assert (len(played), list(partnerships(played).values())) == (
            length,
            [1] * (entrants * (entrants - 1) // 2),
        )

    @pytest.mark.parametrize("entrants", [6, 7, 10, 11])
    def test_or_nearly_so_where_the_numbers_do_not_allow_it(self, entrants):
        played = Evening("round-robin", entrants, "rotating").play_out()
        assert max(partnerships(played).values()) == 1
        assert len(partnerships(played)) >= entrants * (entrants - 1) // 2 - 3
        assert max(byes(played).values()) - min(byes(played).values()) <= 2

    def test_a_knockout_ends_with_the_last_pair(self):
        evening = Evening("knockout", 16, "rotating")
        assert [len(each.matches) for each in evening.play_out()] == [4, 2, 1]
        assert [each.won for each in evening.ranked[:4]] == [3, 3, 2, 2]


class TestRoundRobin:
    @pytest.mark.parametrize("entrants", [*range(2, 12), 35])
    def test_everybody_meets_once_and_in_an_odd_field_sits_out_once(self, entrants):
        evening = Evening("round-robin", entrants, "singles")
        planned = pairing.rounds_planned(evening.tournament, evening.ranked)
        played = evening.play_out()
        assert len(played) == planned == entrants - 1 + entrants % 2
        assert meetings(played) == Counter(map(frozenset, combinations(range(1, entrants + 1), 2)))
        assert sorted(byes(played).values()) == [1] * (entrants % 2 * entrants)
        assert {each.won + each.lost for each in evening.ranked} == {entrants - 1}

    @pytest.mark.parametrize("entrants", [4, 5, 8])
    def test_a_latecomer_makes_up_its_games_and_nobody_meets_one_who_left(self, entrants):
        evening = Evening("round-robin", entrants)
        evening.play_a_round()
        evening.enter("Late & Later")
        evening.withdraw(2)
        played = evening.play_out()
        stayers = [each for each in range(1, entrants + 2) if each != 2]
        assert all(meetings(played)[frozenset(pair)] == 1 for pair in combinations(stayers, 2))
        assert not any(2 in each.entrants for each in played[1:])
        assert len(played) <= entrants + 2


class TestKnockout:
    def test_seeds_meet_as_late_as_they_can_and_get_the_byes(self):
        evening = Evening("knockout", 6, seeded=True)
        played = evening.play_out(winner=min)
        assert [pairs_of(each) for each in played] == [[(4, 5), (3, 6)], [(1, 4), (2, 3)], [(1, 2)]]
        assert (played[0].byes, evening.order[:2], set(evening.order[2:4])) == ((1, 2), [1, 2], {3, 4})

    @given(st.integers(2, 20), st.sampled_from([1, 2]), seeds)
    def test_all_but_the_winner_lose_their_lives(self, entrants, lives, seed):
        evening = Evening("knockout", entrants, seed=seed, lives=lives)
        played = evening.play_out()
        winner, *others = evening.ranked
        assert winner.lost < lives and {each.lost for each in others} == {lives}
        assert set(played[-1].matches[0].entrants) == {winner.entrant.number, others[0].entrant.number}
        assert lives == 2 or max(byes(played).values(), default=1) == 1

    def test_the_opponent_of_one_who_left_gets_a_bye(self):
        evening = Evening("knockout", 8, seeded=True)
        evening.play_a_round(winner=min)
        evening.withdraw(4)
        second = evening.pair()
        assert (pairs_of(second), second.byes) == ([(2, 3)], (1,))

    def test_a_result_that_is_corrected_too_late_leaves_the_bracket_as_it_was_played(self):
        evening = Evening("knockout", 4, seeded=True)
        first, _ = evening.play_out(winner=min)
        evening.finish(first.matches[0], 0, 100)
        assert (evening.order[:2], evening.goes_on) == ([1, 2], False)

    def test_a_latecomer_takes_a_bye(self):
        evening = Evening("knockout", 3, seeded=True)
        evening.pair()
        evening.enter("Late & Later")
        (first,) = rounds.with_latecomers_playing(evening.tournament, [4], ()).rounds
        assert (pairs_of(first), first.byes) == ([(2, 3), (1, 4)], ())
