"""Frames from a phone."""

from fastapi import Request, Response

from web.access import limits
from web.access.guarded import raw_body, router_for
from web.access.tokens import Role
from web.errors import Code, Refusal
from web.site import ThisSite

sending = router_for(Role.CAMERA, "Cameras", limits.FRAMES)
routers = (sending,)


@sending.post("/cameras/{camera}/frames", status_code=204, openapi_extra=raw_body("image/jpeg"))
async def send_frame(site: ThisSite, camera: str, request: Request, response: Response) -> None:
    """Send one JPEG to a camera that was named as `--camera phone`. One device may send at a time.

    The reply has the header `X-Recording` while the camera's video is being kept.
    """
    if camera not in site.phones:
        raise Refusal(Code.NOT_FOUND, f"Camera '{camera}' is not a phone of this server.")
    site.phones[camera].receive(request.client.host if request.client else "", await request.body())
    if (table := site.club.cameras[camera].table) and table.state.recording:
        response.headers["X-Recording"] = "on"
