"""Answers to the questions about a graded move, as a fragment or as a page."""

from flask import Blueprint

from server.questions.links import question_links

blueprint = Blueprint("questions", __name__)
blueprint.add_app_template_global(question_links)
