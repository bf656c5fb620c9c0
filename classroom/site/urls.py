from django.urls import include, path

from classroom.site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("", include("classroom.rosters.urls")),
    path("", include("games.matches.urls")),
    path("", include("games.matches.pages.urls")),
    path("", include("puzzles.urls")),
    path("", include("classroom.assignments.urls")),
    path("", include("classroom.reports.urls")),
    path("", include("classroom.privacy.urls")),
]
