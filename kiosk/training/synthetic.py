"""Made-up attacks: a live picture on a phone, tablet, monitor or sheet, held up in a real room."""

from __future__ import annotations

import math

import cv2
import numpy as np

from kiosk.domain.geometry import Box, Image
from kiosk.training.augment import person_mask
from kiosk.training.paint import (
    Canvas,
    Dice,
    Mask,
    blurred,
    curved,
    filled,
    over,
    ramp,
    saturated,
    to_bytes,
)

PRINT_SHARE = 0.33
CUT_OUT_SHARE = 0.25
SKIN_BGR = np.array([0.62, 0.74, 1.0], np.float32)


def _rounded(side: int, area: Box, grow: float = 0, radius: float = 0) -> Mask:
    """A rectangle with round corners and smooth edges."""
    radius = min(radius, area.w / 2, area.h / 2)
    steps = np.arange(side, dtype=np.float32)
    dx = np.maximum(np.abs(steps - area.centre[0]) - (area.w / 2 + grow - radius - 1), 0)
    dy = np.maximum(np.abs(steps - area.centre[1]) - (area.h / 2 + grow - radius - 1), 0)
    mask: Mask = np.clip(radius + 1.5 - np.hypot(dx[None], dy[:, None]), 0, 1).astype(np.float32)
    return mask


def _glare(canvas: Canvas, dice: Dice) -> Canvas:
    side = len(canvas)
    if dice.chance(0.5):
        along = ramp(side, dice.between(0, math.tau)) - dice.between(-0.3, 0.3)
        edge = (dice.ratio(0.03, 0.3) - np.abs(along)) / dice.ratio(0.01, 0.2)
        shine = np.clip(edge, 0, 1) * dice.between(0.08, 0.4)
    else:
        x, y = ramp(side, 0) - dice.around(0.2), ramp(side, math.pi / 2) - dice.around(0.2)
        spot = (x / dice.ratio(0.03, 0.3)) ** 2 + (y / dice.ratio(0.03, 0.3)) ** 2
        shine = np.exp(-np.minimum(spot, 30)) * dice.between(0.25, 0.9)
    return over(filled(side, dice.colour(230, 255, 0.06)), shine, canvas)


def _moire(canvas: Canvas, dice: Dice) -> Canvas:
    side = len(canvas)
    phase = ramp(side, dice.between(0, math.tau)) * dice.ratio(50, 420)
    phase = phase + dice.clouds(side, 3) * dice.between(0, 7)
    channel_shift = np.arange(3, dtype=np.float32) * dice.between(0, 2)
    rippled: Canvas = canvas * (
        1 + np.sin(phase[..., None] + channel_shift) * dice.ratio(0.02, 0.1)
    )
    return rippled


def screen_look(canvas: Canvas, room: Canvas, dice: Dice) -> Canvas:
    """A display as a webcam sees it: clipped, bluish, soft, with the room reflected in it."""
    canvas = saturated(curved(canvas, dice.ratio(0.7, 1.6)), dice.ratio(0.65, 1.5))
    cold = dice.between(-0.05, 0.2)
    cast = np.array([1 + cold, 1, 1 - cold * 0.6], np.float32) * dice.tint(0.04)
    canvas = canvas * cast * dice.ratio(0.9, 1.7)
    black = dice.between(0, 45) * cast**2
    canvas = blurred(black + canvas * (1 - black / 255), dice.between(0.2, 1.1))
    if dice.chance(0.4):
        canvas += blurred(room[:, ::-1], 3) * dice.between(0.05, 0.25)
    if dice.chance(0.3):
        canvas = _moire(canvas, dice)
    canvas = np.clip(canvas, 0, 255)
    return _glare(canvas, dice) if dice.chance(0.4) else canvas


def paper_look(canvas: Canvas, light: float, dice: Dice) -> Canvas:
    """Ink on paper: a narrow gamut, grey blacks, grain, and shading that ignores the face."""
    side = len(canvas)
    canvas = saturated(canvas, 0 if dice.chance(0.12) else dice.between(0.45, 1.05))
    black = dice.between(12, 65)
    canvas = black + curved(canvas, dice.ratio(0.7, 1.3)) * (1 - black / 255)
    canvas = blurred(canvas, dice.between(0.2, 1.0))
    shade = dice.clouds(side, 3) * 0.07 + dice.clouds(side, side // 2) * dice.between(0, 0.03)
    if dice.chance(0.2):
        shade += np.sin(ramp(side, math.pi / 2) * dice.between(80, 300)) * 0.025
    canvas = canvas * (1 + shade[..., None]) * dice.tint(0.04) * light
    return _glare(np.clip(canvas, 0, 255), dice) if dice.chance(0.2) else canvas


def _with_controls(canvas: Canvas, area: Box, dice: Dice) -> Canvas:
    """A status bar, captions or a row of buttons along the top and bottom of a display."""
    canvas = to_bytes(canvas)
    bar = area.h * dice.between(0.04, 0.12)
    dark = dice.chance(0.6)
    ground, ink = ((15,) * 3, (235,) * 3) if dark else ((240,) * 3, (40,) * 3)
    for top in (area.y, area.y + area.h - bar):
        if dice.chance(0.6):
            cv2.rectangle(canvas, (0, round(top)), (len(canvas), round(top + bar)), ground, -1)
        words = "".join(chr(48 + dice.index(74)) if dice.chance(0.6) else " " for _ in range(24))
        at = (round(area.x + 3), round(top + bar * 0.75))
        cv2.putText(canvas, words, at, cv2.FONT_HERSHEY_SIMPLEX, max(bar / 45, 0.2), ink)
    return canvas.astype(np.float32)


def _display(picture: Canvas, shown: Box, room: Canvas, dice: Dice) -> tuple[Canvas, Mask, Box]:
    side = len(picture)
    tall = dice.chance(0.65)
    w = shown.w if tall else max(shown.w, shown.h * dice.between(0.9, 1.7))
    h = max(shown.h, shown.w * dice.between(1.1, 2.1)) if tall else shown.h
    glass = Box(shown.centre[0] - w / 2, shown.y - (h - shown.h) * dice.between(0.2, 0.8), w, h)
    surround = dice.colour(0, 25, 0.1) if dice.chance(0.7) else dice.colour(200, 255, 0.05)
    picture = over(picture, _rounded(side, shown), filled(side, surround))
    if dice.chance(0.4):
        picture = _with_controls(picture, glass, dice)
    bezel = min(w, h) * dice.ratio(0.012, 0.11)
    radius = min(w, h) * dice.between(0, 0.14)
    chin = bezel * dice.between(0, 2) if dice.chance(0.3) else 0
    body = Box(glass.x, glass.y - chin, w, h + 2 * chin)
    case = dice.colour(3, 50, 0.12) if dice.chance(0.82) else dice.colour(90, 240, 0.2)
    rim = filled(side, dice.colour(20, 170, 0.15) if dice.chance(0.4) else case)
    device = over(filled(side, case), _rounded(side, body, bezel * 0.75, radius + bezel), rim)
    if dice.chance(0.8):
        picture = screen_look(picture, room, dice)
    device = over(picture, _rounded(side, glass, 0, radius * dice.index(2)), device)
    if tall and dice.chance(0.35):
        notch = Box.square((glass.centre[0], glass.y + w * 0.03), w * 0.06)
        device = over(filled(side, case), _rounded(side, notch, 0, w), device)
    return device, _rounded(side, body, bezel, radius + bezel), body


def _sheet(
    picture: Canvas, shown: Box, face: Box, room: Canvas, dice: Dice
) -> tuple[Canvas, Mask, Box]:
    side = len(picture)
    margin = 0 if dice.chance(0.45) else shown.w * dice.ratio(0.02, 0.3)
    outline = _rounded(side, shown, margin)
    sheet = Box(shown.x - margin, shown.y - margin, shown.w + 2 * margin, shown.h + 2 * margin)
    if dice.chance(CUT_OUT_SHARE):
        head = Box(face.x - 0.15 * face.w, face.y - 0.25 * face.h, 1.3 * face.w, 1.33 * face.h)
        if dice.chance(0.5):
            sheet, outline = head, _rounded(side, head, 0, side)
        else:
            scissors = blurred(person_mask(to_bytes(picture), face), face.w * 0.06) > 0.15
            sheet, outline = shown, _rounded(side, shown) * blurred(scissors.astype("f"), 0.5)
        shown_mask = cv2.erode(outline, np.ones((1 + 2 * dice.index(3),) * 2))
    else:
        shown_mask = _rounded(side, shown)
    picture = over(picture, shown_mask, filled(side, dice.colour(235, 255, 0.01)))
    light = float(np.clip(room.mean() / 255 + dice.between(0.2, 0.6), 0.5, 1.1))
    return paper_look(picture, light, dice), outline, sheet


def _with_hands(layer: Canvas, held: Box, face_px: float, dice: Dice) -> Canvas:
    """Fingers round one or both sides of `held`, on a layer whose fourth channel is its mask."""
    side = len(layer)
    skin = SKIN_BGR * dice.colour(60, 225, 0.04)
    thick = max(dice.between(0.14, 0.4) * face_px, 3)
    fingers, palm = np.zeros((2, side, side), np.uint8)
    for way in (-1, 1):
        if dice.chance(0.3):
            continue
        x, y = held.centre[0] + way * held.w / 2, held.y + held.h * dice.between(0.3, 0.8)
        slope = dice.between(0.1, 1.4)
        for finger in range(1 + dice.index(4)):
            tip = (x - way * thick * dice.between(-0.3, 0.6), y + finger * thick * 1.15)
            root = (x + way * thick * 1.5, tip[1] + thick * 1.5 * slope)
            cv2.polylines(fingers, [np.array([tip, root], np.int32)], False, (255,), round(thick))
        arm = [(x + way * thick, y + thick * 3), (x + way * thick * dice.between(0, 6), side * 1.5)]
        cv2.polylines(palm, [np.array(arm, np.int32)], False, (255,), round(thick * 3))
    hand = np.maximum(fingers / np.float32(255), palm / np.float32(255) * (1 - layer[..., 3]))
    shade = 0.3 + 0.7 * blurred(hand, thick / 4) + 0.06 * dice.clouds(side, 10)
    painted = np.dstack([filled(side, skin) * shade[..., None], np.ones_like(hand)])
    return over(painted, blurred(hand, dice.between(0.5, 1.6)), layer)


def _tilted(layer: Canvas, dice: Dice, *, bent: bool) -> Canvas:
    side = len(layer)
    if bent:
        across, down = ramp(side, 0), ramp(side, math.pi / 2)
        sag = across**2 * (dice.around(0.3) + down * dice.around(0.8))
        columns, rows = (across + 0.5) * (side - 1), (down + sag + 0.5) * (side - 1)
        layer = cv2.remap(layer, columns, rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        layer[..., :3] *= 1 + np.sin(across * 4 + dice.between(0, 6))[..., None] * 0.18
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]], np.float32) * side / 2
    angle = dice.around(0.1)
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    moved = (corners @ turn + dice.rng.normal(0, side * 0.035, (4, 2))).astype(np.float32)
    warp = cv2.getPerspectiveTransform(corners + side / 2, moved + side / 2)
    return cv2.warpPerspective(layer, warp, (side, side), borderMode=cv2.BORDER_REPLICATE)


def _placed(photo: Image, box: Box, side: int, scale: float, dice: Dice) -> tuple[Canvas, Box, Box]:
    """`photo` with its face mid-canvas: the canvas, the part that is shown, and the face."""
    zoom = side / scale / box.size
    x, y = (side * (0.5 + dice.around(0.05)) - value * zoom for value in box.centre)
    small = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    shift = np.array([[1, 0, round(x)], [0, 1, round(y)]], np.float32)
    canvas = cv2.warpAffine(small, shift, (side, side), borderMode=cv2.BORDER_REPLICATE)
    face = Box(x + box.x * zoom, y + box.y * zoom, box.w * zoom, box.h * zoom)
    (mid_x, mid_y), reach = face.centre, dice.ratio(0.62, max(0.46 * scale, 0.66)) * face.size
    left = max(mid_x - reach * dice.between(0.85, 1.15), x)
    right = min(mid_x + reach * dice.between(0.85, 1.3), x + small.shape[1])
    top = max(mid_y - reach * dice.between(1.1, 1.6), y)
    bottom = min(mid_y + reach * dice.between(1.1, 2.0), y + small.shape[0])
    return canvas.astype(np.float32), Box(left, top, right - left, bottom - top), face


def held_up(photo: Image, box: Box, room: Image, scale: float, dice: Dice) -> Image:
    """A view, `scale` faces wide and the size of `room`, of `photo` shown to the camera."""
    side = len(room)
    picture, shown, face = _placed(photo, box, side, scale, dice)
    behind: Canvas = room.astype(np.float32)
    printed = dice.chance(PRINT_SHARE)
    if printed:
        thing, outline, held = _sheet(picture, shown, face, behind, dice)
    else:
        thing, outline, held = _display(picture, shown, behind, dice)
        if dice.chance(0.5):  # the camera exposes for the bright screen
            behind = behind * dice.ratio(0.25, 1)
    layer = np.dstack([thing, outline]).astype(np.float32)
    if dice.chance(0.6):
        layer = _with_hands(layer, held, face.size, dice).astype(np.float32)
    layer = _tilted(layer, dice, bent=printed and dice.chance(0.45))
    if dice.chance(0.5):
        behind = blurred(behind, dice.between(0.3, 1.8))
    return to_bytes(blurred(over(layer[..., :3], layer[..., 3], behind), dice.between(0.2, 0.7)))


def on_a_stand(photo: Image, box: Box, wall: Image, scale: float, dice: Dice) -> Image:
    """A good display before a wall, with no hand and no flaw: only its frame gives it away."""
    side = len(wall)
    picture, shown, _ = _placed(photo, box, side, scale, dice)
    bezel = min(shown.w, shown.h) * dice.ratio(0.02, 0.12)
    case = filled(side, dice.colour(3, 50, 0.12))
    radius = bezel * dice.between(0, 2) * dice.index(2)
    device = over(picture, _rounded(side, shown), case)
    layer = np.dstack([device, _rounded(side, shown, bezel, radius)]).astype(np.float32)
    if dice.chance(0.5):
        layer = _tilted(layer, dice, bent=False)
    return to_bytes(over(layer[..., :3], layer[..., 3], wall.astype(np.float32)))


def filling_the_view(view: Image, room: Image, dice: Dice) -> Image:
    """A monitor or poster so large that no edge shows: only its surface gives it away."""
    canvas, behind = view.astype(np.float32), room.astype(np.float32)
    if dice.chance(PRINT_SHARE):
        return to_bytes(paper_look(saturated(canvas, 0.6) * 0.85 + 20, 0.9, dice))
    surface = _moire if dice.chance(0.5) else _glare
    return to_bytes(surface(screen_look(canvas, behind, dice), dice))
