from django.urls import include, path

from classroom.site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("health", views.alive, name="health"),
    path("ready", views.ready, name="ready"),
    path("server/", views.status, name="status"),
    path("", include("classroom.rosters.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.matches.pages.urls")),
    path("", include("puzzles.urls")),
    path("", include("classroom.assignments.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.privacy.urls")),
]
