import pickle
import subprocess
import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import teendo

# It advises on every environment that has a mask, apart from its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
HOUSE_RULES = teendo.Rules(owing_tricks=True, no_trump_no_deal=True, sevens_high=True)


@pytest.mark.parametrize(("game", "quick"), [*((game, []) for game in teendo.GAMES), (HOUSE_RULES, [0])], ids=str)
def test_pettingzoos_own_tests(game, quick):
    api_test(teendo.env(game, quick=quick), num_cycles=100)
    seed_test(lambda: teendo.env(game, quick=quick), num_cycles=100)


def test_rendering(capsys):
    render_test(lambda render_mode: teendo.env(render_mode=render_mode))
    assert "teendo record" in capsys.readouterr().out


def lowest(observation):
    return observation["action_mask"].argmax()


def play_hand(env):
    rewards = {}
    for agent in env.agent_iter():
        observation, rewards[agent], over, _, _ = env.last()
        assert [other for other in env.agents if env.observe(other)["action_mask"].any()] == ([] if over else [agent])
        env.step(None if over else lowest(observation))
    return rewards


def test_an_episode_is_a_hand_whose_debts_go_on_to_the_next():
    env = pickle.loads(pickle.dumps(teendo.env("3-2-5", render_mode="ansi")))
    env.reset(seed=1)
    rewards, standing = play_hand(env), teendo.parse_record(env.render()).standing
    assert rewards == {f"seat_{seat}": up for seat, up in enumerate(standing.hands[-1].up)}
    env.reset()
    assert env.table.state(0).view().debts == standing.debts != ()
    env.reset(seed=1)
    assert np.array_equal(env.last()[0]["observation"], teendo.VectorEnv(seed=1).reset().observation[0])


def test_an_agent_becomes_a_bot():
    env = teendo.env("3-5-8")
    env.reset(seed=2)
    play_hand(env)
    bot = env.bot(lowest)
    assert all(teendo.bot_action(state, bot) == action for state, action in env.table.state(0).history())


def test_misuse_is_refused():
    env = teendo.env()
    for call in (lambda: env.step(52), lambda: env.observe("seat_0")):
        with pytest.raises(teendo.InputError, match=r"call reset\(\)"):
            call()
    env.reset(seed=1)
    for call in (lambda: env.step(0), lambda: env.step(None), lambda: env.observe("seat_3")):
        with pytest.raises(teendo.InputError):
            call()
    assert env.table.state(0).trump is None


def test_without_the_extra_only_pettingzoos_environment_is_missing():
    script = "import sys, teendo; sys.modules['pettingzoo'] = None; teendo.VectorEnv().reset(); teendo.env()"
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert """MissingExtraError: a PettingZoo environment needs the 'env' extra: run  pip install ".[env]\"""" in said
