"""The web app."""

from snaps_rt_api.endpoints import Endpoints

endpoints = Endpoints()
