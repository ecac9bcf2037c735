"""What cameras and rooms do to any picture. Both classes get the same, so none of it is a cue."""

from __future__ import annotations

import math

import cv2
import numpy as np

from kiosk.domain.geometry import Box, Image
from kiosk.training.lighting import flared, relit, starved, veiled
from kiosk.training.paint import (
    Canvas,
    Dice,
    blurred,
    curved,
    filled,
    over,
    saturated,
    to_bytes,
)
from kiosk.vision.views import MAX_ASPECT, levelled, resized, view_region

SMALLEST_FACE_PX = 40
MASK_SIDE = 80
CAMERA_TRIES = 3
FAINTEST_FACE = 9
"""The deviation of its levels."""


def random_view(image: Image, box: Box, scale: float, side: int, dice: Dice) -> tuple[Image, Box]:
    """A view as the door would cut it from a slightly different camera, and the face within it."""
    height, width = image.shape[:2]
    x, y = (value + dice.around(0.06 * scale) * box.size for value in box.centre)
    region = view_region(Box.square((x, y), box.size), scale, width, height)
    w, h = region.w, region.h
    if dice.chance(0.6):
        # A near face fills the frame, so its wide view has the frame's shape.
        aspect = min(dice.ratio(0.75, 1.7), MAX_ASPECT)
        w, h = min(w, h * aspect), min(h, w / aspect)
    left = min(max(x - w / 2, region.x), region.x + region.w - w)
    top = min(max(y - h / 2, region.y), region.y + region.h - h)
    across, down = side / w, side / h
    face = Box((box.x - left) * across, (box.y - top) * down, box.w * across, box.h * down)
    return resized(Box(left, top, w, h).cut(image), side), face


def _plain_wall(side: int, dice: Dice) -> Canvas:
    colour = dice.colour(25, 255, 0.04) if dice.chance(0.65) else dice.colour(40, 190, 0.5)
    shade = 1 + dice.clouds(side, 3) * dice.between(0, 0.06)
    wall: Canvas = filled(side, colour) * shade[..., None]
    return wall


def _slanted(wall: Canvas, dice: Dice) -> Canvas:
    side = len(wall)
    corners = np.array([[0, 0], [side, 0], [side, side], [0, side]], np.float32)
    moved = corners + dice.rng.normal(0, side * 0.06, (4, 2)).astype(np.float32)
    warp = cv2.getPerspectiveTransform(corners, moved)
    return cv2.warpPerspective(wall, warp, (side, side), borderMode=cv2.BORDER_REFLECT)


def _furnished(wall: Canvas, dice: Dice) -> Canvas:
    """Adds doors, frames and screens: straight edges behind a person are not an attack."""
    side = len(wall)
    for _ in range(1 + dice.index(5)):
        x, y = (round(dice.between(-0.3, 0.8) * side) for _ in range(2))
        far = (x + round(dice.between(0.2, 0.7) * side), y + round(dice.between(0.2, 1.3) * side))
        is_window = dice.chance(0.2)
        colour = dice.colour(250, 255, 0.02) if is_window else dice.colour(10, 230, 0.15)
        cv2.rectangle(wall, (x, y), far, colour.tolist(), -1)
        cv2.rectangle(wall, (x, y), far, dice.colour(10, 200, 0.1).tolist(), 1 + dice.index(4))
    wall = _slanted(wall, dice) * np.exp(0.2 * dice.clouds(side, 3))[..., None]
    return blurred(wall, dice.between(0.5, 1.5))


def person_mask(view: Image, face: Box) -> Canvas:
    """Head and body, by GrabCut from where they usually lie round a face."""
    face = face.scaled(MASK_SIDE / len(view))
    x, y = face.centre
    labels = np.full((MASK_SIDE, MASK_SIDE), cv2.GC_BGD, np.uint8)
    for grow, label in ((1.0, cv2.GC_PR_BGD), (0.68, cv2.GC_PR_FGD), (0.42, cv2.GC_FGD)):
        w, h = face.w * grow, face.h * grow
        head = (round(x), round(y - 0.22 * h))
        cv2.ellipse(labels, head, (round(w), round(h * 1.08)), 0, 0, 360, (label,), -1)
        shoulders = y + face.h * (1.15 - 0.55 * grow)
        half = [(0.6 * w, y), (0.7 * w, shoulders - 0.2 * h), (2.2 * w, shoulders + 0.15 * h)]
        half.append((3 * w, y + 9 * face.h))
        body = [(x + dx, at) for dx, at in half] + [(x - dx, at) for dx, at in reversed(half)]
        cv2.fillPoly(labels, [np.array(body, np.int32)], (label,))
    if 0.05 < (labels & 1).mean() < 0.95:
        cv2.setRNGSeed(0)
        models = np.zeros((1, 65)), np.zeros((1, 65))
        small = resized(view, MASK_SIDE)
        cv2.grabCut(small, labels, (0, 0, 0, 0), *models, 1, cv2.GC_INIT_WITH_MASK)
    mask = cv2.medianBlur(labels & 1, 5).astype(np.float32)
    return blurred(resized(mask, len(view)), len(view) / 160)


def made_up_room(side: int, dice: Dice) -> Image:
    wall = _plain_wall(side, dice)
    return to_bytes(_furnished(wall, dice) if dice.chance(0.55) else wall)


def with_backdrop(view: Image, face: Box, room: Image) -> Image:
    """The same person in another room."""
    return to_bytes(over(view.astype(np.float32), person_mask(view, face), room))


def with_bare_arms(view: Image, face: Box, dice: Dice) -> Image:
    """Arms and open hands in the face's own colour: skin beside a face need not hold a phone."""
    side, (x, y) = len(view), face.centre
    cheeks = view_region(face, 1 / 3, side, side).cut(view)
    skin = np.array(cv2.mean(cheeks)[:3], np.float32) * dice.between(0.7, 1.2)
    limbs = np.zeros((side, side), np.uint8)
    for way in dice.rng.permutation([-1, 1])[: 1 + dice.index(2)]:
        root = np.array([way * dice.between(0.8, 2.2), dice.between(1.6, 3)]) * face.size + (x, y)
        hand = np.array([way * dice.between(0.7, 1.8), dice.between(0, 1.4)]) * face.size + (x, y)
        thick = max(round(face.w * dice.between(0.35, 0.65)), 3)
        cv2.polylines(limbs, [np.array([root, hand], np.int32)], False, (255,), thick)
        onward = math.atan2(*(hand - root)[::-1]) + dice.around(0.4)
        for finger in range(dice.index(6)):
            angle = onward + (finger - 2) * 0.3
            tip = hand + np.array([math.cos(angle), math.sin(angle)]) * thick * 1.2
            cv2.polylines(limbs, [np.array([hand, tip], np.int32)], False, (255,), thick // 4 + 1)
    mask = limbs / np.float32(255)
    shade = 0.35 + 0.65 * blurred(mask, face.w / 10) + 0.08 * dice.clouds(side, 6)
    arms = filled(side, skin) * shade[..., None]
    return to_bytes(over(arms, blurred(mask, dice.between(0.5, 2)), view.astype(np.float32)))


def stepped_back(
    photo: Image, box: Box, scale: float, side: int, room: Image, dice: Dice
) -> tuple[Image, Box]:
    """A wide view from a head-and-shoulders photo: the clothes are drawn out to the bottom edge."""
    close, face = random_view(photo, box, 2.5, side, dice)
    shrunk = min(max(round(side * side / scale / face.size), 16), side)
    mask = resized(person_mask(close, face), shrunk)
    face = face.scaled(shrunk / side)
    spare = side - shrunk
    left, top = round(spare * dice.between(0.25, 0.75)), round(spare * dice.between(0.3, 1))
    borders = (top, spare - top, left, spare - left)
    person = cv2.copyMakeBorder(resized(close, shrunk), *borders, cv2.BORDER_REPLICATE)
    mask = cv2.copyMakeBorder(mask, *borders, cv2.BORDER_REPLICATE)
    mask[:top] = 0
    face = face._replace(x=face.x + left, y=face.y + top)
    trunk = np.zeros((side, side), np.float32)
    chest = (round(face.centre[0]), round(face.y + 3 * face.h))
    cv2.ellipse(trunk, chest, (round(1.55 * face.w), round(2.3 * face.h)), 0, 0, 360, (1,), -1)
    trunk[top : top + shrunk, left : left + shrunk] = 1
    mask = blurred(mask * trunk, 0.6)
    return to_bytes(over(person.astype(np.float32), mask, room)), face


def _recoloured(canvas: Canvas, dice: Dice) -> Canvas:
    if dice.chance(0.7):
        canvas = saturated(canvas * dice.tint(0.05), dice.ratio(0.7, 1.35))
        canvas = curved(canvas, dice.ratio(0.75, 1.3))
    if dice.chance(0.25):
        canvas *= np.exp(0.15 * dice.clouds(len(canvas), 3))[..., None]
    if dice.chance(0.12):
        canvas = flared(canvas, dice)
    return veiled(canvas, dice) if dice.chance(0.25) else canvas


def through_camera(view: Image, face: Box, dice: Dice) -> Image:
    """A levelled view with a camera's faults. Faults that add up to no face are drawn again."""
    middle = view_region(face, 0.7, len(view), len(view))
    for _ in range(CAMERA_TRIES):
        filmed = levelled(_with_faults(view, face, dice))
        if cv2.meanStdDev(middle.cut(filmed))[1].max() >= FAINTEST_FACE:
            return filmed
    return levelled(view)


def _with_faults(view: Image, face: Box, dice: Dice) -> Image:
    """Light, colour, exposure, distance, focus, noise and compression. `face` is within `view`."""
    side = len(view)
    canvas: Canvas = view.astype(np.float32)
    if dice.chance(0.3):
        canvas = relit(canvas, person_mask(view, face), dice)
    if dice.chance(0.25):
        turn = cv2.getRotationMatrix2D((side / 2, side / 2), dice.around(6), 1.08)
        canvas = cv2.warpAffine(canvas, turn, (side, side), borderMode=cv2.BORDER_REFLECT)
    canvas = _recoloured(canvas, dice)
    if dice.chance(0.4):
        seen_px = dice.ratio(SMALLEST_FACE_PX, 130)
        canvas = resized(canvas, max(round(side * min(seen_px / face.size, 1)), 16))
    if dice.chance(0.15):
        canvas = blurred(canvas, dice.between(0.4, 1.1))
    elif dice.chance(0.25):
        canvas += (canvas - blurred(canvas, 1.2)) * dice.between(0.3, 1.3)
    elif dice.chance(0.12):
        canvas = cv2.bilateralFilter(canvas, 5, dice.between(10, 30), 3)
    if dice.chance(0.3):
        grain = dice.rng.standard_normal((*canvas.shape[:2], 1 + 2 * dice.index(2)), np.float32)
        canvas += grain * dice.between(1, 5)
    if dice.chance(0.25):
        canvas *= dice.between(1.2, 1.7)
    elif dice.chance(0.3):
        canvas = starved(np.minimum(canvas, 255), dice)
    elif dice.chance(0.15):
        canvas = np.minimum(canvas, 255) * dice.between(0.4, 0.8)
    view = to_bytes(canvas)
    if dice.chance(0.35):
        _, packed = cv2.imencode(".jpg", view, [cv2.IMWRITE_JPEG_QUALITY, 45 + dice.index(50)])
        view = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return resized(view, side)
