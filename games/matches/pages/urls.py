from django.urls import path

from games.matches.pages import free_play_views, lesson_views, match_views

app_name = "board"
urlpatterns = [
    path("matches/<int:match_id>/", match_views.match, name="match"),
    path("matches/<int:match_id>/replay/", match_views.replay, name="replay"),
    path("matches/<int:match_id>/decline/", free_play_views.decline, name="decline"),
    path("play/", free_play_views.play, name="play"),
    path("learn/<slug:game>/", lesson_views.lesson, name="lesson"),
    path("learn/<slug:game>/move/", lesson_views.lesson_move, name="lesson_move"),
]
