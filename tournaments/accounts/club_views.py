"""The club's settings, its officials, and the log of what they do."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.accounts import invitations, officials, passwords
from tournaments.accounts.access import organiser_only
from tournaments.accounts.club import change_club, share_ratings, the_club
from tournaments.accounts.forms import ClubForm, InvitationForm, RoleForm
from tournaments.common.actions import worded
from tournaments.common.forms import errors_into
from tournaments.common.views import errors_as_messages, page_of, posted_for, public_url
from tournaments.models import Action


@never_cache
@organiser_only
def club(request: HttpRequest) -> HttpResponse:
    now, author = the_club(), str(request.user)
    initial = {"name": now.name, "currency": now.currency}
    settings = ClubForm(posted_for(request, "settings"), initial=initial)
    invite = InvitationForm(posted_for(request, "invite"))
    if settings.is_valid():
        with errors_into(settings):
            change_club(author=author, **settings.cleaned_data)
            messages.success(request, _("The club’s settings have been saved."))
            return redirect("club")
    if invite.is_valid():
        path = invitations.invite(author=author, **invite.cleaned_data)
        title = _("An invitation for %(guest)s") % invite.cleaned_data
        return _one_time_link(request, title, path, invitations.INVITATION_LIFE.days)
    context = {
        "settings": settings,
        "invite": invite,
        "page": page_of(request, officials.people().order_by("-is_active", "username")),
        "invitations": invitations.open_invitations(),
    }
    return render(request, "tournaments/accounts/club.html", context)


@require_POST
@organiser_only
def ratings_sharing(request: HttpRequest) -> HttpResponse:
    share_ratings(shared="share" in request.POST, author=str(request.user))
    return redirect("ratings")


@require_POST
@organiser_only
def withdraw_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    invitation = get_object_or_404(invitations.open_invitations(), pk=pk)
    with errors_as_messages(request):
        invitations.withdraw_invitation(invitation=invitation, author=str(request.user))
        messages.success(request, _("The invitation has been withdrawn."))
    return redirect("club")


@never_cache
@organiser_only
def official(request: HttpRequest, pk: int) -> HttpResponse:
    found, author = get_object_or_404(officials.people(), pk=pk), str(request.user)
    role = RoleForm(posted_for(request, "role"), initial={"role": found.role})
    with errors_as_messages(request):
        if posted_for(request, "reset"):
            path = passwords.offer_password_reset(official=found, author=author)
            title = _("A new password for %(name)s") % {"name": found}
            return _one_time_link(request, title, path, passwords.RESET_LIFE.days)
        if role.is_valid():
            officials.change_role(official=found, author=author, **role.cleaned_data)
            return _saved(request, stepped_down=found == request.user and not found.is_organiser)
        if posted_for(request, "deactivate"):
            officials.deactivate_account(official=found, author=author)
            return _saved(request, stepped_down=found == request.user)
        if posted_for(request, "reactivate"):
            officials.reactivate_account(official=found, author=author)
            return _saved(request, stepped_down=False)
    return render(request, "tournaments/accounts/official.html", {"official": found, "role": role})


@organiser_only
def actions(request: HttpRequest) -> HttpResponse:
    page = page_of(request, Action.objects.all(), 50)
    return render(request, "tournaments/accounts/actions.html", {"page": page, "log": worded(page)})


def _saved(request: HttpRequest, *, stepped_down: bool) -> HttpResponse:
    messages.success(request, _("The account has been changed."))
    return redirect("home" if stepped_down else "club")


def _one_time_link(request: HttpRequest, title: str, path: str, days: int) -> HttpResponse:
    """Shown at once, with no redirect, since the secret is stored nowhere."""
    context = {"title": title, "link": public_url(request, path), "days": days}
    return render(request, "tournaments/accounts/link.html", context)
