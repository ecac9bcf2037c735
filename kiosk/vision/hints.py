"""Whether a frame may count towards entry and, if not, what the visitor should change."""

from kiosk.domain.face import Face, Hint
from kiosk.domain.geometry import Image
from kiosk.settings.model import ZoneSettings

SMALLEST_SHARE, LARGEST_SHARE = 0.09, 0.8
"""Of the frame's shorter side."""
WHOLE_SHARE = 0.88
DARKEST, DIM, BRIGHTEST = 28, 60, 242
"""Mean levels of the face. Under the first, noise makes strangers resemble each other."""
MIN_POSE = 0.25
MIN_BLUR = 0.15
"""Faces with less detail than this begin to resemble each other."""

ATTACK_ONLY = frozenset({Hint.COME_CLOSER, Hint.STEP_BACK, Hint.MOVE_TO_CENTRE, Hint.HOLD_STILL})
"""Such a face can count as an attack, but never as live."""


def is_only_turned(face: Face, hint: Hint | None) -> bool:
    """Its pose is all that is wrong with it."""
    return hint is Hint.FACE_CAMERA and face.quality.blur >= MIN_BLUR


def hint_for(face: Face, image: Image, zone: ZoneSettings) -> Hint | None:
    height, width = image.shape[:2]
    box, shorter = face.box, min(height, width)
    is_cut = box.clipped(width, height).area < WHOLE_SHARE * box.area or not (
        (face.landmarks >= 0).all() and (face.landmarks < (width, height)).all()
    )
    is_blurred = face.quality.blur < MIN_BLUR
    faults = (
        (Hint.TOO_DARK, face.brightness < (DIM if is_blurred else DARKEST)),
        (Hint.STEP_BACK, box.size > (0.55 if is_cut else LARGEST_SHARE) * shorter),
        (Hint.MOVE_TO_CENTRE, is_cut),
        (Hint.COME_CLOSER, box.size < max(zone.min_face_px, SMALLEST_SHARE * shorter)),
        (Hint.TOO_BRIGHT, face.brightness > BRIGHTEST),
        (Hint.FACE_CAMERA, face.quality.pose < MIN_POSE),
        (Hint.HOLD_STILL, is_blurred),
    )
    return next((hint for hint, applies in faults if applies), None)
