"""The caller, heard through stand-ins for the browser's voices and speakers."""

import pytest
from playwright.sync_api import expect

from tests.web.pages.dashboard import new_game, play

LISTEN = """() => {
    window.heard = {speech: [], voices: [], notes: []};
    const voices = [
        {name: "remote", lang: "en-GB", localService: false, default: true},
        {name: "local", lang: "en-GB", localService: true},
        {name: "local español", lang: "es-ES", localService: true},
    ];
    speechSynthesis.getVoices = () => voices;
    let allowed = false; // As on an iPhone.
    speechSynthesis.speak = ({text, voice}) => {
        allowed ||= window.event?.type === "click";
        if (allowed && text) heard.speech.push(text) && heard.voices.push(voice.name);
    };
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
        heard.notes.push(`${this.type} ${this.frequency.value}`);
        start.call(this, when);
    };
}"""


@pytest.fixture
def listen(open_dashboard):
    def listen_(url, button="Tap for sound"):
        table = open_dashboard(url)
        expect(table.scores).to_have_count(2)
        table.page.evaluate(LISTEN)
        table.tap(button)
        next_call(table)
        return table

    return listen_


def next_call(table):
    """Wait for speech, and return all that was heard since the last time."""
    table.page.wait_for_function("() => heard.speech.length > 0")
    return table.page.evaluate("() => [heard, (heard = {speech: [], voices: [], notes: []})][0]")


def test_legal_scoring_and_foul_each_sound_different_and_are_spoken_by_a_local_voice(server, listen):
    new_game(server)
    table = listen(server.url)
    tunes = set()
    for tile, words in (("5-5", "10"), ("5-2", "Ben"), ("6-3", "does not match")):
        play(server, tile)
        heard = next_call(table)
        assert words in heard["speech"][0]
        assert heard["voices"] == ["local"]
        assert heard["notes"]
        tunes.add(tuple(heard["notes"]))
    assert len(tunes) == 3


def test_no_call_is_repeated_on_opening_or_after_a_restart(start_server, listen):
    server = start_server()
    new_game(server)
    play(server, "5-5")
    table = listen(server.url)
    play(server, "5-2")
    assert len(next_call(table)["speech"]) == 1

    server.stop()
    expect(table.page.get_by_text("Reconnecting")).to_be_visible()
    server = start_server(port=server.port)
    expect(table.page.get_by_text("Reconnecting")).to_be_hidden()
    play(server, "5-3")
    expect(table.moves).to_have_count(3)
    (speech,) = next_call(table)["speech"]
    assert "Ana" in speech


def test_a_corrected_call_says_so(server, listen):
    new_game(server)
    move = play(server, "5-5")["game"]["verdict"]["id"]
    table = listen(server.url)
    server.command("correct", move=move, tile="6-6")
    assert "Correction" in next_call(table)["speech"][0]


def test_the_tv_calls_in_its_own_language(server, listen):
    new_game(server)
    table = listen(f"{server.url}/tv?language=es", "Toca para oír")
    play(server, "5-5")
    heard = next_call(table)
    assert heard["voices"] == ["local español"]
    assert "juega" in heard["speech"][0]


def test_after_a_reload_any_tap_brings_the_speech_back(server, listen):
    new_game(server)
    table = listen(server.url)
    table.page.reload()
    expect(table.scores).to_have_count(2)
    table.page.evaluate(LISTEN)
    table.page.locator(".brand").click()
    play(server, "5-5")
    assert "Ana" in next_call(table)["speech"][0]
