"""Headers that every page carries."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self';"
    " img-src 'self' data:; connect-src 'self' {sockets}; form-action 'self';"
    " base-uri 'none'; frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


def protect_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Safari before 15.4 does not count a page's own websockets as 'self'.
        sockets = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", POLICY.format(sockets=sockets))
        # On a shared tablet, Back must not show the last child's pages.
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware
