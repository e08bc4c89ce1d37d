"""Games that go on by synthetic photos and video."""

from dataclasses import replace

import cv2
import pytest

from pokergrid.scoring.photo_faults import Doubt
from pokergrid.scoring.table import GRID, Move
from pokergrid.vision.following import camera
from pokergrid.webapp.reader.vision import VisionReader
from pokergrid.webapp.store import history

from needs import sample
from plays import random_game
from table_photos import SIZE, frames_of, jpeg_of, upload_of
from tabs import Reply

PLAYED, TABLES = random_game(11)
NAMES = {"name": ["Ann", "Ben"]}


def count_games(device):
    with device.database.reading() as connection:
        return history.count_games(connection, history.Filter())


def test_a_photo_from_home_joins_its_game_and_one_new_card_gets_its_hint(device):
    url, turn = device.play(random_game(11, 20)[0]), PLAYED.steps[20]
    reply = Reply(device.client, "/table/photo", {"photo": upload_of(TABLES[20].flipped(turn), upside_down=True)})
    game = device.record(url).game
    assert (reply.location, game.card_to_move, game.wants_hints[0]) == (f"{url}/turn", (0, turn.at), True)
    assert 'id="done"' in device.client.get(reply.location).text
    for table in (TABLES[22], TABLES[40], TABLES[50]):
        assert Reply(device.client, "/table/photo", {"photo": upload_of(table)}).location.startswith(url)
    game = device.record(url).game
    assert [table.grids for table in game.turns.tables] == [
        table.grids for table in (*TABLES[:23], TABLES[40], TABLES[50])
    ]
    assert (game.report.totals, game.report.is_final, count_games(device)) == (TABLES[50].totals(), True, 1)


def test_a_photo_that_may_be_of_an_old_game_or_a_new_one_is_asked_about(device):
    url = device.play(random_game(11, 2)[0])
    asked = Reply(device.client, "/table/photo", {"photo": upload_of(TABLES[50]), **NAMES})
    assert (asked.status, list(asked.answers)) == (409, ["Add it to that game", "Start a new game"])
    assert asked.answer("Add it to that game").location == url


def test_a_photo_of_another_game_changes_nothing(device):
    before = device.record(url := device.play(random_game(11, 20)[0]))
    photo = upload_of(random_game(12, 20)[1][-1])
    asked = Reply(device.client, f"{url}/grids/0/photo", {"photo": photo})
    assert ("No turns lead from this game to this photo" in asked.error, device.record(url)) == (True, before)
    assert Reply(device.client, "/table/photo", {"photo": photo, **NAMES}).location != url


@pytest.fixture
def follow(device):
    url = device.post("/new/sudoku", **NAMES).location

    def see(table, mark="", **how):
        answer = device.client.post(f"{url}/follow", data={"frame": upload_of(table, **how)(), "mark": mark}).json
        return answer, device.record(url).game

    see.url = url
    return see


def test_following_records_turns_waits_for_hands_and_keeps_no_picture_of_them(device, follow):
    for table in TABLES[:4]:
        follow(table)
    assert len(follow(TABLES[4], hand=(1, PLAYED.steps[3].at))[1].turns.steps) == 3
    _, game = follow(TABLES[4], upside_down=True)
    assert ([table.grids for table in game.turns.tables], game.photos) == ([table.grids for table in TABLES[:5]], [])


def test_a_missed_stretch_and_a_mistake_are_recorded_as_seen_but_only_at_a_second_look(device, follow):
    for table in TABLES[:2]:
        follow(table)
    answer, game = follow(TABLES[20])
    assert len(game.turns.steps) == 1
    assert follow(TABLES[20], answer["mark"])[1].turns.steps[1].grids == TABLES[20].grids
    assert "Some turns were not seen" in device.client.get(f"{follow.url}/follow").text
    follow(TABLES[21])
    first, second = [place for place, cell in TABLES[21].grids[1].items() if cell][:2]
    cheated = TABLES[21].moved(1, first, Move(GRID, second))
    follow(cheated, follow(cheated)[0]["mark"])
    assert "No legal turn moves the cards like that" in device.client.get(f"{follow.url}/follow").text


@pytest.mark.parametrize("is_guess_right", [True, False])
def test_an_unclear_new_card_is_recorded_in_doubt_until_it_is_seen_clearly(follow, monkeypatch, is_guess_right):
    true, name_grids = PLAYED.steps[2].flipped, VisionReader.name_grids
    guess = true if is_guess_right else PLAYED.steps[40].flipped

    def unclearly(*arguments):
        return [
            {
                at: card._replace(cell=guess, doubt=Doubt.GLARE) if card.cell == true else card
                for at, card in grid.items()
            }
            for grid in name_grids(*arguments)
        ]

    for table in TABLES[:3]:
        follow(table)
    with monkeypatch.context() as patch:
        patch.setattr(VisionReader, "name_grids", unclearly)
        follow(TABLES[3], follow(TABLES[3])[0]["mark"])
        _, game = follow(TABLES[4])
    assert (len(game.turns.turns), game.turns.turns[2].flipped, game.has_doubts) == (4, guess, True)
    _, game = follow(TABLES[5])
    assert ([each.grids for each in game.turns.tables], game.has_doubts) == ([each.grids for each in TABLES[:6]], False)


def test_the_layout_is_sought_once_for_each_game_and_survives_a_nudge(device, follow, monkeypatch):
    follow(TABLES[0])
    monkeypatch.setattr(camera, "windows_of", lambda cards: [])
    follow(TABLES[1])
    _, game = follow(TABLES[2], nudge=(45, 30))
    assert [table.grids for table in game.turns.tables] == [table.grids for table in TABLES[:3]]
    other = device.post("/new/sudoku", name=["Cy", "Di"]).location
    assert device.client.post(f"{other}/follow", data={"frame": upload_of(TABLES[0])()}).json["hold"]


def test_the_command_reads_photos_again_that_came_before_the_layout_was_found(cli, file, monkeypatch):
    windows_of = camera.windows_of
    monkeypatch.setattr(camera, "windows_of", lambda cards: windows_of(cards) * int(cards.is_clear_face.sum() > 4))
    found = cli("follow", *(file(jpeg_of(table), f"{at}.jpg") for at, table in enumerate(TABLES[:5])), "--json").json()
    assert [step.get("flipped") for step in found["turns"]] == [turn.flipped.code for turn in PLAYED.steps[:4]]


def test_small_cards_are_followed_after_a_missed_stretch_and_to_a_final_score(follow):
    for table in (TABLES[20], TABLES[21], TABLES[49], TABLES[50]):
        answer, game = follow(table, follow(table, shrink=2.5)[0]["mark"], shrink=2.5)
        assert (game.turns.table.grids, "move closer" in answer["trouble"]) == (table.grids, True)
    assert (len(game.turns.turns), game.report.totals, game.report.is_final) == (2, TABLES[50].totals(), True)


def test_a_flip_is_not_recorded_as_kept_if_its_move_may_have_been_missed(follow):
    at = next(at for at, turn in enumerate(PLAYED.steps) if at and turn.move.kind == GRID and turn.move.card)
    for table in (TABLES[at], TABLES[at].flipped(PLAYED.steps[at]), TABLES[at + 6]):
        _, game = follow(table, follow(table)[0]["mark"])
    assert (game.turns.turns, game.turns.table.grids) == ([], TABLES[at + 6].grids)


def test_a_hand_on_a_swapped_card_is_not_taken_for_a_back(follow):
    turn = PLAYED.steps[44]
    for table, hand in ((43, None), (44, None), (45, (turn.player, turn.move.place)), (45, None)):
        _, game = follow(TABLES[table], follow(TABLES[table], hand=hand)[0]["mark"], hand=hand)
    assert ([turn.flipped for turn in game.turns.turns], game.turns.last_turn) == (
        [each.flipped for each in PLAYED.steps[43:45]],
        turn,
    )


@pytest.mark.parametrize("turns", [6, 14, 24])
def test_another_games_finished_table_changes_nothing(follow, turns):
    _, before = follow(TABLES[turns], follow(TABLES[turns])[0]["mark"])
    other = random_game(12)[1][50]
    answer, game = follow(other, follow(other)[0]["mark"])
    assert ("not the table of this game" in answer["trouble"], game) == (True, before)


def test_cards_that_are_moved_after_the_last_turn_leave_the_score(follow):
    for table in TABLES[48:]:
        _, before = follow(table, follow(table)[0]["mark"])
    moved = TABLES[50].moved(1 - PLAYED.steps[49].player, (0, 0), Move(GRID, (1, 1)))
    answer, game = follow(moved, follow(moved)[0]["mark"])
    assert ("the score stays" in answer["trouble"], game) == (True, before)


def test_a_second_grid_that_comes_into_view_is_followed_too(follow):
    for table in TABLES[:5]:
        alone = replace(table, grids=table.grids[:1])
        follow(alone, follow(alone)[0]["mark"])
    assert follow(TABLES[5], follow(TABLES[5])[0]["mark"])[1].turns.table.grids == TABLES[5].grids


def test_following_ends_with_the_result_and_one_picture(device, follow):
    follow(TABLES[48], follow(TABLES[48])[0]["mark"])
    follow(TABLES[49])
    _, game = follow(TABLES[50])
    assert (game.report.totals, game.report.is_final, len(game.photos)) == (TABLES[50].totals(), True, 1)


def test_the_command_follows_photos_and_its_output_is_a_record(cli, file):
    blank = file(cv2.imencode(".jpg", cv2.UMat(300, 400, cv2.CV_8UC3, (60, 90, 30)))[1].tobytes(), "blank.jpg")
    photos = [file(jpeg_of(TABLES[at]), f"{at}.jpg") for at in (0, 1, 1, 2, 49, 50)]
    result = cli("follow", *photos[:2], blank, *photos[2:], "--name", "Ann", "--name", "Ben", "--json")
    found = result.json()
    assert ["seen" in step for step in found["turns"]] == [False, False, True, False]
    assert [(each["name"], each["total"]) for each in found["players"]] == [
        *zip(NAMES["name"], TABLES[50].totals(), strict=True)
    ]
    assert cli("review", file(result.out, "record.json"), "--json").json()["players"][0]["luck"] is None


def write_video(path, frames):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 6, SIZE)
    for frame in frames:
        video.write(frame[..., ::-1].copy())
    video.release()
    return path


def test_the_command_follows_a_video(cli, tmp_path):
    played, tables = random_game(11, 4)
    found = cli("follow", write_video(tmp_path / "game.mp4", frames_of(played, 5)), "--json").json()
    assert [step["flipped"] for step in found["turns"]] == [turn.flipped.code for turn in played.steps]
    assert [each["grid"] for each in found["players"]] == [grid.to_rows() for grid in tables[-1].grids]


def test_a_video_with_no_table_or_a_file_that_is_no_video_is_refused(cli, file, tmp_path):
    empty = write_video(tmp_path / "empty.mp4", [cv2.resize(cv2.imread(str(sample("wood")[0]))[:9, :9], SIZE)] * 6)
    for path, words in ((empty, "No picture shows a whole table"), (file("AS KS", "a.txt"), "neither a photo nor")):
        result = cli("follow", path, "--save", "--data", tmp_path / "data")
        assert (result.status, words in result.err, (tmp_path / "data").exists()) == (2, True, False)


def test_the_command_refuses_a_photo_of_another_game(cli, file):
    tables = (TABLES[50], random_game(5)[1][50])
    result = cli("follow", *(file(jpeg_of(table), f"{at}.jpg") for at, table in enumerate(tables)))
    assert (result.status, result.out, "1.jpg" in result.err, "not the table" in result.err) == (2, "", True, True)


def test_an_earlier_photo_takes_a_game_back_only_if_asked_to(device):
    before = device.record(url := device.play(random_game(11, 21)[0]))
    asked = Reply(device.client, f"{url}/grids/0/photo", {"photo": upload_of(TABLES[20])})
    assert ("fewer cards face up" in asked.error, device.record(url)) == (True, before)


def test_a_middle_that_is_named_late_leaves_the_record_whole(device):
    url = device.post("/new/sudoku", **NAMES).location
    device.post(f"{url}/turn/card", at="g000", card="7H")
    device.post(f"{url}/turn/move", at="g000")
    device.post(f"{url}/turn/card", at="m0", card="KS")
    found = device.record(url).game.turns_json
    assert (found["middle"], [turn.get("flipped") for turn in found["turns"]]) == (["KS"], ["7H"])
