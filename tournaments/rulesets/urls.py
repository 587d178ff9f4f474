from django.urls import path

from tournaments.rulesets import views

urlpatterns = [
    path("rules/", views.rule_sets, name="rule-sets"),
    path("rules/new/", views.new, name="rule-set-new"),
    path("rules/compare/", views.compare, name="rule-sets-compare"),
    path("rules/sheet/<path:rules>/", views.sheet, name="rule-sheet"),
    path("rules/<int:pk>/", views.rule_set, name="rule-set"),
    path("rules/<int:pk>/edit/", views.edit, name="rule-set-edit"),
    path("rules/<int:pk>/delete/", views.delete, name="rule-set-delete"),
]
