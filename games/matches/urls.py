from django.urls import path

from games.matches import views

app_name = "matches"
urlpatterns = [path("matches/<int:match_id>/command/", views.command, name="command")]
