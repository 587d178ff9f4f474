"""The club's settings, its officials, their tokens, and the log of what they do."""

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.accounts import invitations, officials, passwords, tokens
from tournaments.accounts.access import signed_in
from tournaments.accounts.club import change_club, let_phones_mend, share_ratings, the_club
from tournaments.common.actions import worded
from tournaments.common.api.base import Resource, no_content, post
from tournaments.common.api.fields import CurrencyField, LineField, Link, Serializer
from tournaments.common.views import public_url
from tournaments.models import Action, ApiToken, Invitation, Role


class ClubSerializer(Serializer):
    name = LineField(max_length=80)
    currency = CurrencyField(help_text="For what is started from now on. Empty for points.")
    phones_may_mend = serializers.BooleanField(
        help_text="Whether a club night's phone may correct games and change seats."
    )
    ratings_shared = serializers.BooleanField(
        help_text="Whether anybody who can reach the site may read the ratings."
    )


class Club(Resource):
    """The one club that this site keeps."""

    serializer_class = ClubSerializer
    referees_may = {"retrieve"}

    def retrieve(self, request: Request) -> Response:
        return self.answer(the_club())

    def partial_update(self, request: Request) -> Response:
        settings = {**self.answer(the_club()).data, **self.body(ClubSerializer, partial=True)}
        allowed, shared = settings.pop("phones_may_mend"), settings.pop("ratings_shared")
        change_club(author=self.author, **settings)
        let_phones_mend(allowed=allowed, author=self.author)
        share_ratings(shared=shared, author=self.author)
        return self.answer(the_club())


class ActionSerializer(Serializer):
    at = serializers.DateTimeField(source="action.at")
    author = serializers.CharField(source="action.author")
    text = serializers.CharField()


class Actions(Resource):
    """What organisers and referees have done, newest first."""

    queryset = Action.objects.all()
    serializer_class = ActionSerializer
    filterset_fields = ["author"]

    def list(self, request: Request) -> Response:
        page = self.page(self.filter_queryset(self.get_queryset()))
        return self.paged(worded(page), ActionSerializer)


class OfficialSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(source="username", read_only=True)
    role = serializers.ChoiceField(Role.choices)
    is_active = serializers.BooleanField()


class Officials(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource):
    """Those who sign in. There is always an organiser who can."""

    queryset = officials.people().order_by("pk")
    serializer_class = OfficialSerializer
    filterset_fields = ["role", "is_active"]

    def partial_update(self, request: Request, pk: int) -> Response:
        official, asked = self.get_object(), self.body(OfficialSerializer, partial=True)
        with transaction.atomic():
            if "role" in asked:
                officials.change_role(official=official, role=asked["role"], author=self.author)
            if asked.get("is_active"):
                officials.reactivate_account(official=official, author=self.author)
            elif "is_active" in asked:
                officials.deactivate_account(official=official, author=self.author)
        return self.current()

    @post(answer=Link)
    def reset_password(self, request: Request, pk: int) -> Response:
        """A one-time link at which they choose a new password."""
        path = passwords.offer_password_reset(official=self.get_object(), author=self.author)
        return Response({"url": public_url(request, path)})


class InvitationSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    guest = LineField(max_length=80)
    role = serializers.ChoiceField(Role.choices)
    expires_at = serializers.DateTimeField(read_only=True)


class Invitations(mixins.ListModelMixin, Resource):
    """One-time links that make an account."""

    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return invitations.open_invitations()

    @extend_schema(responses={201: Link})
    def create(self, request: Request) -> Response:
        """The link is never shown again."""
        path = invitations.invite(author=self.author, **self.body(InvitationSerializer))
        return Response({"url": public_url(request, path)}, status.HTTP_201_CREATED)

    def destroy(self, request: Request, pk: int) -> Response:
        invitations.withdraw_invitation(invitation=self.get_object(), author=self.author)
        return no_content()


class TokenSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = LineField(max_length=80)
    official = serializers.CharField(read_only=True)
    created_at = serializers.DateTimeField(read_only=True)


class Secret(Serializer):
    token = serializers.CharField()


class Tokens(mixins.ListModelMixin, Resource):
    """A token has its owner's rights. An organiser sees everybody's, and can revoke them."""

    queryset = ApiToken.objects.none()
    serializer_class = TokenSerializer
    referees_may = {"list", "create", "destroy"}

    def get_queryset(self) -> QuerySet[ApiToken]:
        return tokens.tokens_seen_by(signed_in(self.request))

    @extend_schema(responses={201: Secret})
    def create(self, request: Request) -> Response:
        """Only a hash is kept, so the token is never shown again."""
        secret = tokens.create_token(official=signed_in(request), **self.body(TokenSerializer))
        return Response({"token": secret}, status.HTTP_201_CREATED)

    def destroy(self, request: Request, pk: int) -> Response:
        tokens.revoke_token(token=self.get_object(), author=self.author)
        return no_content()
