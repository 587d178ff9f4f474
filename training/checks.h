/* Games that are played to check the simulator and the estimates, and not to learn from. */

static int choose(const Game *game, int seat, const Style *style, const Move *moves, int count) {
    if (count == 1) return 0;
    if (style->kind == NETWORK) return advise(game, seat, moves, count, features, values);
    return by_rule(game, seat, style, moves, count);
}

/* Plays until the first seat is out, or has the turn for the given time. */
static int play_on(Game *game, const Style *styles, int turns) {
    Move moves[MOVES];
    for (int offered = 0, count; !game->over && !HAS(game->trick.out, 0);) {
        int seat = next_to_move(game, &offered, moves, &count);
        if (seat == 0 && game->trick.turn == 0 && turns-- == 0) return 1;
        Move move = moves[choose(game, seat, &styles[seat], moves, count)];
        if (move.cards) offered = 0;
        make_move(game, seat, move);
    }
    return 0;
}

static int points_after(Game game, const Style *styles, Move move) {
    make_move(&game, 0, move);
    play_on(&game, styles, NONE);
    return game.players[0].points;
}

/* Shuffles the cards that the first seat cannot see, at a table with none undealt. */
static void deal_again(Game *game) {
    int pack[2 * CARDS], size = 0;
    for (Player *player = game->players + 1; player < game->players + game->rules->seats; player++)
        for (Held rest = player->held; rest; rest &= rest - 1) pack[size++] = player->cards[FIRST(rest)];
    shuffle(pack, size), hands_seen++;
    for (Player *player = game->players + 1; player < game->players + game->rules->seats; player++) {
        int cards[HAND];
        Held held = player->held;
        for (int n = 0; n < player->size; n++) cards[n] = HAS(held, n) ? pack[--size] : player->cards[n];
        take_hand(player, cards, player->size);
        for (int n = 0; n < player->size; n++)
            for (int at = 0; at < player->size && !HAS(held, n); at++)
                if (HAS(player->held, at) && player->cards[at] == cards[n]) {
                    player->held ^= 1u << at;
                    break;
                }
    }
}

typedef struct { float still_in, estimated, as_dealt, mean, variance; } Gap;

/* The estimated loss of some move that was not advised, and its loss when both are played out. */
void play_out_gap(const Rules *rules, int deals, Gap *gap) {
    Game game;
    Style styles[SEATS];
    Move moves[MOVES];
    int count, best;
    for (;;) {
        seat_players(styles, rules->seats, MIXED);
        deal(&game, rules), hands_seen++;
        if (!play_on(&game, styles, below(24)) || (count = legal_moves(&game, 0, moves)) == 1) continue;
        best = advise(&game, 0, moves, count, features, values);
        if (moves[best].cards != game.players[0].held) break;
    }
    int other = (best + 1 + below(count - 1)) % count;
    *gap = (Gap){position.opponents, position.opponents * (values[best][0] - values[other][0])};
    gap->as_dealt = points_after(game, styles, moves[best]) - points_after(game, styles, moves[other]);
    for (int n = 0; n < deals; n++) {
        seat_players(styles, rules->seats, MIXED), deal_again(&game);
        float loss = points_after(game, styles, moves[best]) - points_after(game, styles, moves[other]);
        gap->mean += loss / deals, gap->variance += loss * loss / deals;
    }
    if (deals) gap->variance = (gap->variance - gap->mean * gap->mean) / (deals - 1); /* Of the mean. */
}

typedef struct { int seat, stacks, size, cards[HAND]; uint8_t features[FEATURES]; } Recorded;

static void record(Recorded *line, const Game *game, int seat, Held cards) {
    *line = (Recorded){seat};
    for (; cards; cards &= cards - 1) line->cards[line->size++] = game->players[seat].cards[FIRST(cards)];
}

/* One game of random moves for the engine to check: the hands, then each move with its features. */
int random_game(const Rules *rules, Recorded *lines, int *points) {
    Game game;
    Move moves[MOVES];
    int length = 0, offered = 0, count;
    deal(&game, rules), hands_seen++;
    for (int seat = 0; seat < rules->seats; seat++) record(&lines[length++], &game, seat, game.players[seat].held);
    while (!game.over) {
        int seat = next_to_move(&game, &offered, moves, &count);
        Move move = moves[below(count)];
        if (!move.cards && seat != game.trick.turn) continue;
        Recorded *line = &lines[length++];
        record(line, &game, seat, move.cards);
        line->stacks = move.stacks;
        if (move.cards) offered = 0;
        make_move(&game, seat, move);
        look(&position, &game, seat);
        if (game.players[seat].held) describe(line->features, &position, game.players[seat].held, &game.trick);
    }
    for (int seat = 0; seat < rules->seats; seat++) points[seat] = game.players[seat].points;
    return length;
}
