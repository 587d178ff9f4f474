"""Signing in, joining, resetting a password, and one's own account."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.accounts import invitations, passwords, tokens
from tournaments.accounts.access import signed_in, wrong_link
from tournaments.accounts.club import name_club, the_club
from tournaments.accounts.forms import (
    ChangePasswordForm,
    NewAccountForm,
    NewPasswordForm,
    SignInForm,
    TokenForm,
)
from tournaments.accounts.officials import is_claimed
from tournaments.accounts.throttling import trust_browser
from tournaments.common.forms import errors_into
from tournaments.common.views import page_of, posted, posted_for
from tournaments.models import Official


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "tournaments/accounts/sign_in.html"
    extra_context = {"is_claimed": is_claimed}

    def form_valid(self, form: Any) -> HttpResponse:
        return trust_browser(super().form_valid(form), form.get_user())

    def form_invalid(self, form: Any) -> HttpResponse:
        response = super().form_invalid(form)
        if form.has_error(NON_FIELD_ERRORS, "throttled"):
            response.status_code = 429
        return response


@login_not_required
@never_cache
def welcome(request: HttpRequest, secret: str) -> HttpResponse:
    invitation = invitations.find_invitation(secret)
    if invitation is None:
        return wrong_link(request, _("This link has been used already, or has expired."))
    form = NewAccountForm(
        posted(request), claims_club=invitation.claims_club, initial={"club": the_club().name}
    )
    if form.is_valid():
        with errors_into(form):
            official = form.save(commit=False)
            invitations.accept_invitation(invitation=invitation, official=official)
            if invitation.claims_club:
                name_club(name=form.cleaned_data["club"])
            return _let_in(request, official)
    context = {"form": form, "invitation": invitation}
    return render(request, "tournaments/accounts/welcome.html", context)


@login_not_required
@never_cache
def reset_password(request: HttpRequest, secret: str) -> HttpResponse:
    reset = passwords.find_password_reset(secret)
    if reset is None:
        return wrong_link(request, _("This link has been used already, or has expired."))
    form = NewPasswordForm(reset.official, posted(request))
    if form.is_valid():
        with errors_into(form):
            passwords.reset_password(reset=reset, password=form.cleaned_data["new_password1"])
            messages.success(request, _("Your password has been changed."))
            return _let_in(request, reset.official)
    return render(request, "tournaments/accounts/reset.html", {"form": form})


@never_cache
def account(request: HttpRequest) -> HttpResponse:
    me = signed_in(request)
    password = ChangePasswordForm(me, posted_for(request, "password"), request=request)
    token = TokenForm(posted_for(request, "token"))
    if password.is_valid():
        passwords.change_password(official=me, password=password.cleaned_data["new_password1"])
        update_session_auth_hash(request, me)
        messages.success(request, _("Your password has been changed."))
        return trust_browser(redirect("my-account"), me)
    if token.is_valid():
        secret = tokens.create_token(official=me, **token.cleaned_data)
        made = {"secret": secret, **token.cleaned_data}
        return render(request, "tournaments/accounts/token.html", made)
    page = page_of(request, tokens.tokens_seen_by(me))
    context = {"password": password, "token": token, "page": page}
    return render(request, "tournaments/accounts/account.html", context)


@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    me = signed_in(request)
    tokens.revoke_token(token=get_object_or_404(tokens.tokens_seen_by(me), pk=pk), author=str(me))
    messages.success(request, _("The token no longer works."))
    return redirect("my-account")


def _let_in(request: HttpRequest, official: Official) -> HttpResponse:
    login(request, official)
    return trust_browser(redirect("home"), official)
