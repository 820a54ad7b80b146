"""The URLs of the device pages. None contains a secret."""

from django.urls import path

from midnight.devices import arriving, managing

urlpatterns = [
    path("me/devices/", managing.page, name="devices"),
    path("me/devices/links/<int:link>", managing.link_status, name="device-link-status"),
    path("me/devices/sign-out", managing.sign_out, name="sign-out"),
    path("me/recovery-key/", managing.recovery_key, name="recovery-key"),
    path("link", arriving.link, name="link"),
    path("link/", arriving.link),
    path("signed-out", arriving.signed_out),
]
