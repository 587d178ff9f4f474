/* Plays games, and turns them into positions with the share of points that each led to. */

#include "game.h"
#include "features.h"
#include "players.h"

enum { STEPS = 512, MIXED = -1 };

/* A position in one player's game. */
typedef struct {
    int row;              /* Among the examples, or NONE for a last play. */
    int points, still_in; /* What the player is sure of, and what is still to be won. */
    int chosen;           /* Whether it follows the player's own move. */
    float value, best;    /* If so, the points expected of that move, and of the advised one. */
} Step;

typedef struct { uint8_t features[FEATURES]; uint8_t head; float share; } Example;

const int sizes[] = {FEATURES, WIDE, NARROW, LAST_HIDDEN, HEADS};

static Position position;
static Step history[SEATS][STEPS];
static int lengths[SEATS], written;

void set_seed(uint64_t value) { seed = value; }

/* Each move's features, and its shares. Returns the advised move. */
static int advise(const Game *game, int seat, const Move *moves, int count,
                  uint8_t (*features)[FEATURES], float (*values)[HEADS]) {
    int best = 0;
    look(&position, game, seat);
    for (int n = 0; n < count; n++) {
        Held hand = game->players[seat].held ^ moves[n].cards;
        Trick trick = trick_after(game->rules, game->trick, seat, moves[n]);
        values[n][0] = values[n][1] = 1;
        if (!hand) return n;
        describe(features[n], &position, hand, &trick);
        shares(features[n], values[n]);
        if (values[n][0] > values[best][0]) best = n;
    }
    return best;
}

static uint8_t features[MOVES][FEATURES];
static float values[MOVES][HEADS];

/* Whoever moves next: a player who has passed and is offered a bomb, or else the one in turn. */
static int next_to_move(const Game *game, int *offered, Move *moves, int *count) {
    for (int waiting; (waiting = game->trick.passed & ~game->trick.out & ~*offered) && game->trick.owner != NONE;) {
        int seat = FIRST(waiting);
        *offered |= 1 << seat;
        if (seat != game->trick.turn && (*count = legal_moves(game, seat, moves)) > 1) return seat;
    }
    *count = legal_moves(game, game->trick.turn, moves);
    return game->trick.turn;
}

/* TD(λ), which takes out what a move tried for the sake of exploring was expected to cost. */
static void hand_back_points(Example *examples, int seat, float points, float lambda) {
    for (Step *step = history[seat] + lengths[seat]; step-- > history[seat];) {
        if (step->row != NONE) examples[step->row].share = (points - step->points) / step->still_in;
        if (step->chosen) points = step->best + lambda * (points - step->value);
    }
}

static Step *add_step(const Game *game, int seat, Example *examples, const uint8_t *row, int head) {
    Step *step = &history[seat][lengths[seat]++];
    *step = (Step){row ? written++ : NONE, game->players[seat].points, position.opponents};
    if (row) memcpy(examples[step->row].features, row, FEATURES), examples[step->row].head = head;
    return step;
}

static int seat_players(Style *styles, int seats, int opponents) {
    static const int pool[] = {NETWORK, NETWORK, NETWORK, SHEDDER, SHEDDER, SHEDDER, SHEDDER, LOWEST, LOWEST, RANDOM,
                               HOARDER, HOARDER, HOARDER, HOARDER, FEWEST, FEWEST, FEWEST, FEWEST, PLANNER, PLANNER};
    int alike = below(3) == 0, kind = opponents;
    for (int seat = 0; seat < seats; seat++) {
        if (opponents == MIXED && (seat < 2 || !alike)) kind = pool[below(sizeof pool / sizeof *pool)];
        styles[seat] = seat > 1 && alike ? styles[1] : draw_style(seat ? kind : NETWORK);
    }
    return opponents == NETWORK;
}

/* Adds examples until there are `wanted`, and the first seat's games and points to `score`. */
int self_play(const Rules *rules, int opponents, float explore, float lambda, Example *examples,
              int wanted, double *score) {
    Game game;
    Style styles[SEATS];
    Move moves[MOVES];
    for (written = 0; written < wanted; score[0]++, score[1] += game.players[0].points) {
        int head = seat_players(styles, rules->seats, opponents), offered = 0, count;
        deal(&game, rules), hands_seen++;
        memset(lengths, 0, sizeof lengths);
        for (int turn = 0; !game.over; turn++) {
            /* Positions between a player's own moves are learnt too, for the review's graph. */
            for (int seat = 0; seat < rules->seats; seat++) {
                if (styles[seat].kind != NETWORK || HAS(game.trick.out, seat)) continue;
                if (uniform() >= (!head ? 0.01f : turn ? 0.15f : 1)) continue;
                look(&position, &game, seat);
                describe(features[0], &position, game.players[seat].held, &game.trick);
                add_step(&game, seat, examples, features[0], head);
            }
            int seat = next_to_move(&game, &offered, moves, &count), n = 0;
            if (styles[seat].kind == NETWORK) {
                int best = n = advise(&game, seat, moves, count, features, values);
                int goes_out = moves[best].cards == game.players[seat].held;
                if (!goes_out && uniform() < (head ? explore / 2 : explore)) {
                    /* The better of two, since the worst moves need little study. */
                    int one = below(count), other = below(2) ? one : below(count);
                    n = values[one][0] > values[other][0] ? one : other;
                }
                Step *step = add_step(&game, seat, examples, goes_out ? 0 : features[n], head);
                step->chosen = 1;
                step->value = step->points + step->still_in * values[n][head];
                /* Among equals everybody's slips count, or all would seem to be above par. */
                step->best = head ? step->value : step->points + step->still_in * values[best][0];
            } else if (count > 1) {
                n = by_rule(&game, seat, &styles[seat], moves, count);
            }
            if (moves[n].cards) offered = 0;
            make_move(&game, seat, moves[n]);
        }
        for (int seat = 0; seat < rules->seats; seat++)
            hand_back_points(examples, seat, game.players[seat].points, lambda);
    }
    return written;
}

#include "checks.h"
