"""What the tests need of SimCord beyond what a user can do."""

from unittest.mock import patch

from simcord import actors
from simcord.http import router


async def forge(actor, message, data):
    """Use a control whether or not the message, as the backend stores it, still has it."""
    return await actors._component_interaction(actor, message, data)


def watching(watch):
    """Show `watch` each request's method, path, body and files. It may raise `BackendError`."""
    dispatch = router.dispatch

    def watched(backend, method, path, **options):
        watch(method, path, options.get("json"), options.get("files") or [])
        return dispatch(backend, method, path, **options)

    return patch.object(router, "dispatch", watched)
