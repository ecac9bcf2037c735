from dataclasses import replace

import numpy as np

from kiosk.assets.bundled import resource_file
from kiosk.camera.pictures import read_picture
from kiosk.domain.geometry import Box
from kiosk.training.augment import through_camera
from kiosk.training.batches import Batches, Pool
from kiosk.training.paint import Dice
from kiosk.training.recipe import Recipe
from kiosk.vision.views import resized

RECIPE = Recipe(side=80, steps=30, laps=3)


def test_awkward_faces_always_give_whole_balanced_batches(faces):
    batches = Batches(RECIPE, faces, faces[:5])
    for step in range(10):
        batch = batches.batch(step)
        assert (batch.views.shape, batch.views.dtype) == ((32, 80, 80, 3), np.uint8)
        assert batch.labels.sum() == 16


def test_a_batch_depends_on_the_seed_and_step_alone(faces):
    recipe = replace(RECIPE, batch=8)
    first = Batches(recipe, faces, faces[:5])
    first.batch(0)
    assert np.array_equal(first.batch(4).views, Batches(recipe, faces, faces[:5]).batch(4).views)
    other = Batches(replace(recipe, seed=1), faces, faces[:5])
    assert not np.array_equal(first.batch(4).views, other.batch(4).views)


def test_a_later_lap_shows_the_same_scenes_through_another_camera(faces):
    batches = Batches(replace(RECIPE, batch=8), faces, ())
    first, second, third = (batches.batch(step) for step in (3, 13, 23))
    assert (first.mirrored, second.mirrored, third.mirrored) == (False, True, False)
    assert first.scene == third.scene
    assert np.array_equal(first.clean, third.clean)
    assert not np.array_equal(first.views, third.views)


def test_a_camera_with_a_hundredth_of_the_frames_is_still_seen(faces):
    rare = replace(faces[0], sample=replace(faces[0].sample, camera="rare"))
    pool, dice = Pool([faces[1]] * 100 + [rare]), Dice(0)
    assert 100 < sum(pool.draw(dice) is rare for _ in range(1000)) < 180


def test_poor_light_darkens_many_faces_and_hides_none():
    portrait = read_picture(resource_file("demo/astronaut.jpg"))
    view, face = resized(portrait[:240, 100:340], 160), Box(52, 45, 62, 75)
    seen = [face.cut(through_camera(view, face, Dice(seed))) for seed in range(100)]
    assert sum(each.mean() < 0.7 * face.cut(view).mean() for each in seen) >= 5
    assert min(each.std() for each in seen) > 6
