from django.urls import path

from games.matches.pages import lesson_views

app_name = "board"
urlpatterns = [
    path("learn/<slug:game>/", lesson_views.lesson, name="lesson"),
    path("learn/<slug:game>/move/", lesson_views.lesson_move, name="lesson_move"),
]
