"""Draws training batches. A batch depends only on the seed and its step, so a run can resume."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from kiosk.domain.geometry import Box, Image
from kiosk.training.augment import (
    made_up_room,
    random_view,
    stepped_back,
    through_camera,
    with_backdrop,
    with_bare_arms,
)
from kiosk.training.data import Face
from kiosk.training.paint import Dice
from kiosk.training.recipe import Recipe
from kiosk.training.synthetic import filling_the_view, held_up, on_a_stand
from kiosk.vision.views import cut_view, levelled, resized, view_region


class Band(NamedTuple):
    """A range of views. It is drawn before the label, so that the framing says nothing of it."""

    share: float
    scales: tuple[float, float]
    photos: float
    """The share of live faces that come from photos, not cameras."""
    synthetic: float
    """The share of attacks that are made up."""


CLOSE = Band(0.27, (0.95, 1.5), photos=0.28, synthetic=0.22)
MIDDLE = Band(0.33, (1.5, 2.5), photos=0.42, synthetic=0.35)
WIDE = Band(0.4, (2.5, 5.5), photos=0.25, synthetic=0.45)
BANDS = (CLOSE, MIDDLE, WIDE)
BACKDROP_SHARE, BARE_ARMS_SHARE = 0.27, 0.12


class Pool:
    """Faces drawn so that a camera with many frames does not drown one with few."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        frames = Counter(face.sample.camera for face in faces)
        self.limits = np.cumsum([frames[face.sample.camera] ** -0.6 for face in faces])

    def draw(self, dice: Dice) -> Face:
        return self.faces[int(np.searchsorted(self.limits, dice.between(0, self.limits[-1])))]


@dataclass(frozen=True)
class Batch:
    views: Image
    labels: NDArray[np.int64]
    """1 for live; half of the batch is."""
    scene: int
    """Each lap stages the same scenes for another camera, so the teacher need only look once."""
    clean: Image
    """The views before the camera's faults and the mirror."""
    mirrored: bool


class Batches:
    def __init__(self, recipe: Recipe, faces: Sequence[Face], photos: Sequence[Face]) -> None:
        self.recipe = recipe
        self.photos = photos
        self.pools: dict[tuple[bool, bool], Pool] = {}
        for live in (False, True):
            labelled = [face for face in faces if face.sample.live == live]
            self.pools[live, True] = Pool(labelled)
            self.pools[live, False] = Pool([face for face in labelled if face.roomy] or labelled)

    def batch(self, step: int) -> Batch:
        recipe = self.recipe
        lap, scene = divmod(step, math.ceil(recipe.steps / recipe.laps))
        labels = np.arange(recipe.batch, dtype=np.int64) % 2
        if not recipe.augment:
            scene, lap = step, 0
        draw = self._staged if recipe.augment else self._plain
        staged = [draw(bool(live), Dice(recipe.seed, scene, at)) for at, live in enumerate(labels)]
        clean = views = np.stack([view for view, _ in staged])
        if recipe.augment:
            clean = np.stack([levelled(view) for view in clean])
            dice = Dice(recipe.seed, scene, recipe.batch, lap)
            views = np.stack([through_camera(*shot, dice) for shot in staged])
        mirrored = lap % 2 == 1
        return Batch(
            views[:, :, ::-1].copy() if mirrored else views, labels, scene, clean, mirrored
        )

    def flawless_displays(self, step: int, count: int) -> Image:
        """Attacks that only a frame gives away; every other one through a faultless camera."""
        side, views = self.recipe.side, []
        for at in range(count):
            dice = Dice(self.recipe.seed, self.recipe.steps + step, at)
            scale = dice.ratio(2.2, WIDE.scales[1])
            photo, face = self._person(MIDDLE, dice.between(2.2, 4), side * 3 // 2, dice)
            view = on_a_stand(photo, face, self._room(dice, empty=True), scale, dice)
            filmed = through_camera(view, self._central(scale), dice) if at % 2 else levelled(view)
            views.append(filmed)
        return np.stack(views)

    def _plain(self, live: bool, dice: Dice) -> tuple[Image, Box]:
        image, box = self.pools[live, True].draw(dice).load()
        scale = self.recipe.views[dice.index(len(self.recipe.views))]
        region = view_region(box, scale, image.shape[1], image.shape[0])
        return cut_view(image, region, self.recipe.side, level=False), self._central(scale)

    def _central(self, scale: float) -> Box:
        side = self.recipe.side
        return Box.square((side / 2, side / 2), side / scale)

    def _staged(self, live: bool, dice: Dice) -> tuple[Image, Box]:
        """A view before the camera's faults, and the face in it."""
        side = self.recipe.side
        band = BANDS[dice.rng.choice(len(BANDS), p=[band.share for band in BANDS])]
        scale = dice.ratio(*band.scales)
        if live:
            view, face = self._person(band, scale, side, dice)
        elif not dice.chance(band.synthetic):
            image, box = self.pools[False, band is CLOSE].draw(dice).load()
            view, face = random_view(image, box, scale, side, dice)
        elif band is CLOSE or dice.chance(0.25 if band is MIDDLE else 0.04):
            view, face = self._person(band, scale, side, dice)
            view = filling_the_view(view, self._room(dice), dice)
        else:
            photo, face = self._person(MIDDLE, dice.between(2.2, 4), side * 3 // 2, dice)
            view = held_up(photo, face, self._room(dice), scale, dice)
            face = self._central(scale)
        if dice.chance(0.5):
            return cv2.flip(view, 1), face._replace(x=side - face.x - face.w)
        return view, face

    def _person(self, band: Band, scale: float, side: int, dice: Dice) -> tuple[Image, Box]:
        from_photo = bool(self.photos) and dice.chance(band.photos)
        if from_photo:
            image, box = self.photos[dice.index(len(self.photos))].load()
        else:
            image, box = self.pools[True, band is CLOSE].draw(dice).load()
        if from_photo and band is WIDE:
            return stepped_back(
                image, box, min(scale, 4.5), side, self._room(dice, empty=True), dice
            )
        view, face = random_view(image, box, scale, side, dice)
        if band is not CLOSE and dice.chance(BACKDROP_SHARE):
            view = with_backdrop(view, face, resized(self._room(dice, empty=True), side))
        if band is not CLOSE and dice.chance(BARE_ARMS_SHARE):
            view = with_bare_arms(view, face, dice)
        return view, face

    def _room(self, dice: Dice, *, empty: bool = False) -> Image:
        side = self.recipe.side
        if dice.chance(0.55 if empty else 0.2):
            return made_up_room(side, dice)
        image, box = self.pools[True, False].draw(dice).load()
        if empty:
            left, right = image[:, : max(round(box.x), 0)], image[:, round(box.x + box.w) :]
            beside = max(left, right, key=np.size)[: len(image) * 2 // 3]
            return resized(beside, side) if beside.size else made_up_room(side, dice)
        # Off centre, so that whoever holds the picture may show beside it.
        aside = box._replace(x=box.x + dice.around(1) * box.w, y=box.y + dice.around(0.5) * box.h)
        return random_view(image, aside, dice.between(2, 6), side, dice)[0]
