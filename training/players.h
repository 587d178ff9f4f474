/* Who plays in training: the network, and rules of thumb whose habits are drawn for each game. */

#include <math.h>

enum { WIDE = 192, NARROW = 64, LAST_HIDDEN = 32, HEADS = 2 };

/* Each layer's rows, and then its biases. */
typedef struct {
    float first[FEATURES + 1][WIDE], second[WIDE + 1][NARROW];
    float third[NARROW + 1][LAST_HIDDEN], last[LAST_HIDDEN + 1][HEADS];
} Network;

Network network __attribute__((aligned(64)));

typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));

/* Most inputs are 0, and the negative outputs of the layer before are cut off here too. */
static inline __attribute__((always_inline))
void layer(const float *rows, const float *inputs, int count, float *outputs, int size) {
    int used[FEATURES + 1], active = 0, blocks = MIN(size / 8, 8);
    for (int n = 0; n < count; n++) used[active] = n, active += inputs[n] > 0;
    for (int start = 0; start < size; start += 8 * blocks) {
        Eight sums[8];
        for (int b = 0; b < blocks; b++) sums[b] = ((Eight *)(rows + count * size + start))[b];
        for (int n = 0; n < active; n++)
            for (int b = 0; b < blocks; b++)
                sums[b] += inputs[used[n]] * ((Eight *)(rows + used[n] * size + start))[b];
        for (int b = 0; b < blocks; b++) ((Eight *)(outputs + start))[b] = sums[b];
    }
}

static void shares(const uint8_t *features, float *heads) {
    float inputs[FEATURES], wide[WIDE], narrow[NARROW], hidden[LAST_HIDDEN];
    for (int n = 0; n < FEATURES; n++) inputs[n] = features[n];
    layer(*network.first, inputs, FEATURES, wide, WIDE);
    layer(*network.second, wide, WIDE, narrow, NARROW);
    layer(*network.third, narrow, NARROW, hidden, LAST_HIDDEN);
    for (int head = 0; head < HEADS; head++) {
        float sum = network.last[LAST_HIDDEN][head];
        for (int n = 0; n < LAST_HIDDEN; n++) sum += MAX(0, hidden[n]) * network.last[n][head];
        heads[head] = 1 / (1 + expf(-sum));
    }
}

enum { NETWORK, SHEDDER, LOWEST, RANDOM, HOARDER, FEWEST, PLANNER, STYLES };

typedef struct {
    int kind;
    int alarm;     /* An opponent with this few cards ends all holding back. */
    int blocks;    /* Whether it plays high against a last card. */
    int keeps;     /* The lowest rank that it holds back. */
    int keeps_to;  /* The size of hand from which it no longer does. */
    int bombs_after_passing, breaks;
    float slips, longest;
} Style;

static Style draw_style(int kind) {
    int holds = kind == HOARDER || (kind >= FEWEST && below(2));
    return (Style){
        .kind = kind,
        .alarm = kind >= HOARDER ? below(6) : 0,
        .blocks = kind >= HOARDER && below(2),
        .keeps = holds ? TWO - below(2) * below(3) : RANKS,
        .keeps_to = 3 + below(6),
        .bombs_after_passing = below(2),
        .breaks = below(3),
        .slips = kind == RANDOM ? 1 : below(4) ? 0 : 0.25f * uniform(),
        .longest = below(4) ? 0 : 10 + 60 * uniform(),
    };
}

/* The lower, the better. A pass is 0, so an answer has to be below that. */
static float dislike(const Game *game, int seat, const Style *style, Move move, int fewest_held) {
    const Player *player = &game->players[seat];
    int size = COUNT(move.cards), low = player->cards[FIRST(move.cards)] / 4, rank = move.high / 4;
    int leads = game->trick.lead_due, alarmed = fewest_held <= style->alarm;
    if (move.cards == player->held && style->kind != LOWEST) return -1e6;
    float score = leads ? 8 * low - (style->longest + 0.6f) * size + move.high / 100.f - 20 * move.stacks
                        : move.high + 60 * (move.shape != game->trick.shape);
    if (style->kind == LOWEST && leads) score = move.high - size / 20.f;
    if (style->blocks && fewest_held == 1 && size == 1) score = 150 - move.high;
    int keeps = rank >= style->keeps && COUNT(player->held) > style->keeps_to && !alarmed;
    int spoils = 0;
    if (style->kind == HOARDER && !style->breaks)
        spoils = LENGTH(move.shape) == 1 && COUNT(player->held & player->of_rank[rank]) > size;
    if (style->kind >= FEWEST) {
        Plan before = plan_of(game, seat, player->held), after = plan_of(game, seat, player->held ^ move.cards);
        spoils = after.fewest + 1 - before.fewest;
        if (style->kind == PLANNER)
            spoils = (after.cost + game->rules->cost[move.shape][rank] - before.cost + 75) / 90;
    }
    score += 400 * spoils;
    if (leads) return score + 300 * keeps - 1e4;
    int tolerated = alarmed || style->kind < FEWEST ? HAND : style->breaks;
    return keeps || spoils > tolerated ? 1 : score - 1e4;
}

static int by_rule(const Game *game, int seat, const Style *style, const Move *moves, int count) {
    if (game->trick.turn != seat) return style->bombs_after_passing;
    if (uniform() < style->slips) {
        int skips_pass = !moves[0].cards && style->breaks;
        return skips_pass + below(count - skips_pass);
    }
    int best = 0, fewest_held = HAND;
    float least = 1e9;
    for (int other = 0; other < game->rules->seats; other++)
        if (other != seat && !HAS(game->trick.out, other))
            fewest_held = MIN(fewest_held, COUNT(game->players[other].held));
    for (int n = 0; n < count; n++) {
        float score = moves[n].cards ? dislike(game, seat, style, moves[n], fewest_held) : 0;
        if (score < least) least = score, best = n;
    }
    return best;
}
