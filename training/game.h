/* The game, for self-play. What a rule set allows comes from the engine, as tables. */

#include <stdint.h>
#include <string.h>

enum { RANKS = 13, TWO = 12, CARDS = 52, SEATS = 8, HAND = 20, NONE = -1 };
enum { SHAPES = 4 * RANKS, SINGLE = 0, PAIR = RANKS, MOVES = 512, ANY_SUIT = 15, SWITCHES = 12 };

#define WIDTH(shape) ((shape) / RANKS + 1)
#define LENGTH(shape) ((shape) % RANKS + 1)
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT(set) __builtin_popcount(set)
#define FIRST(set) __builtin_ctz(set)
#define LAST(set) (31 - __builtin_clz(set))
#define HAS(set, n) ((set) >> (n) & 1)

/* A set of a player's cards, as bits for their places in the hand as dealt. */
typedef uint32_t Held;

/* In the order that `simulator.py` writes them. */
typedef struct {
    int seats, decks, dealt, last_card, first_out, stacking, freezes;
    int winner_opens, opens_with_lowest, opener_may_pass;
    int switches[SWITCHES];
    int end[SHAPES]; /* One past its highest rank, or 0 if it cannot be played. */
    int kind[SHAPES], even_when_led[SHAPES], after_passing[SHAPES];
    int suits[SHAPES][4], cost[SHAPES][RANKS];
    int bombs[SHAPES][2][SHAPES]; /* On a shape, or on 2s of that shape. */
} Rules;

typedef struct { Held cards; int shape, high, stacks; } Move; /* A pass has no cards. */

typedef struct {
    int turn, lead_due, passed, out, owner, shape, high, is_bomb;
} Trick;

typedef struct {
    int cards[HAND], size;
    Held of_rank[RANKS], of_suits[16], held;
    int passes, led, passed_on[SHAPES], points;
} Player;

typedef struct {
    const Rules *rules;
    Player players[SEATS];
    Trick trick;
    int unplayed[CARDS], must_play_lowest, may_pass, over;
} Game;

static uint64_t seed;

static uint32_t below(uint32_t limit) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    return (seed >> 32) * limit >> 32;
}

static float uniform(void) { return below(1 << 24) / (float)(1 << 24); }

static void shuffle(int *cards, int count) {
    while (count > 1) {
        int other = below(count--), card = cards[other];
        cards[other] = cards[count], cards[count] = card;
    }
}

static void take_hand(Player *player, const int *cards, int size) {
    int copies[CARDS] = {0};
    for (int n = 0; n < size; n++) copies[cards[n]]++;
    memset(player->of_rank, 0, sizeof player->of_rank);
    memset(player->of_suits, 0, sizeof player->of_suits);
    player->size = 0, player->held = (1u << size) - 1;
    for (int card = 0; card < CARDS; card++)
        while (copies[card]--) {
            Held bit = 1u << player->size;
            player->cards[player->size++] = card;
            player->of_rank[card / 4] |= bit;
            for (int suits = 0; suits < 16; suits++)
                if (HAS(suits, card % 4)) player->of_suits[suits] |= bit;
        }
}

static void deal(Game *game, const Rules *rules) {
    int pack[2 * CARDS], size = CARDS * rules->decks, lowest = 0, hand[HAND];
    *game = (Game){.rules = rules};
    for (int n = 0; n < size; n++) game->unplayed[pack[n] = n % CARDS]++;
    shuffle(pack, size);
    for (int n = 0; n < rules->dealt * rules->seats; n++)
        if (pack[n] < pack[lowest]) lowest = n;
    int by_lowest = !rules->winner_opens || below(3);
    int opener = by_lowest ? lowest / rules->dealt : below(rules->seats);
    for (int seat = 0; seat < rules->seats; seat++) {
        Player *player = &game->players[seat];
        memcpy(hand, pack + seat * rules->dealt, rules->dealt * sizeof *hand);
        int extra = rules->last_card && seat == opener;
        if (extra) hand[rules->dealt] = pack[size - 1];
        take_hand(player, hand, rules->dealt + extra);
        player->led = NONE;
        for (int shape = 0; shape < SHAPES; shape++) player->passed_on[shape] = CARDS;
    }
    game->must_play_lowest = by_lowest && rules->opens_with_lowest;
    game->may_pass = by_lowest && rules->opener_may_pass;
    game->trick = (Trick){.turn = opener, .lead_due = 1, .owner = NONE};
}

static Held lowest_of(Held cards, int count) {
    Held rest = cards;
    while (count--) {
        if (!rest) return 0;
        rest &= rest - 1;
    }
    return cards ^ rest;
}

/* The lowest `width` cards of each rank from `low` to before `end`, or nothing. */
static Held stretch(const Player *player, Held cards, int width, int low, int end) {
    Held taken = 0;
    for (int rank = low; rank < end; rank++) {
        Held some = lowest_of(cards & player->of_rank[rank], width);
        if (!some) return 0;
        taken |= some;
    }
    return taken;
}

static int is_bomb(const Rules *rules, const Trick *trick, int shape, int high) {
    if (trick->owner == NONE) return 0;
    if (shape == trick->shape)
        return high > trick->high && (trick->is_bomb || rules->even_when_led[shape]);
    return rules->bombs[trick->shape][trick->high / 4 == TWO][shape];
}

static int follows(const Rules *rules, const Trick *trick, int shape, int high) {
    if (shape != trick->shape || high <= trick->high) return 0;
    return HAS(rules->suits[shape][trick->high % 4], high % 4) || (shape == SINGLE && high / 4 == TWO);
}

/* Of plays that differ only in their lower suits, the one with the lowest. */
static int legal_moves(const Game *game, int seat, Move *moves) {
    const Rules *rules = game->rules;
    const Trick *trick = &game->trick;
    const Player *player = &game->players[seat];
    int count = 0, in_turn = trick->turn == seat, leads = in_turn && trick->lead_due;
    if (!leads || game->may_pass) moves[count++] = (Move){0};
    for (int shape = 0; shape < SHAPES; shape++) {
        int width = WIDTH(shape), length = LENGTH(shape);
        if (!rules->end[shape] || width * length > COUNT(player->held)) continue;
        if (!leads && shape != trick->shape && !is_bomb(rules, trick, shape, 0)) continue;
        for (Held tops = player->held; tops && count < MOVES - 2; tops &= tops - 1) {
            int top = FIRST(tops), high = player->cards[top], rank = high / 4;
            if (rank < length - 1 || rank >= rules->end[shape]) continue;
            Held lower = player->held & player->of_suits[rules->suits[shape][high % 4]];
            lower &= (1u << top) - 1;
            Held cards = 1u << top | lowest_of(lower & player->of_rank[rank], width - 1);
            cards |= stretch(player, lower, width, rank - length + 1, rank);
            if (COUNT(cards) < width * length) continue;
            if (game->must_play_lowest && !(cards & 1)) continue;
            int bomb = is_bomb(rules, trick, shape, high), beats = follows(rules, trick, shape, high);
            if (leads || (in_turn ? beats || bomb : bomb && rules->after_passing[shape]))
                moves[count++] = (Move){cards, shape, high, 0};
            if (leads && rules->stacking && trick->owner == seat && beats)
                moves[count++] = (Move){cards, shape, high, 1};
        }
    }
    return count;
}

static int next_seat(const Rules *rules, int last, int skipped) {
    for (int step = 1; step < rules->seats; step++)
        if (!HAS(skipped, (last + step) % rules->seats)) return (last + step) % rules->seats;
    return NONE;
}

static Trick trick_after(const Rules *rules, Trick trick, int seat, Move move) {
    if (move.cards) {
        int leads = trick.lead_due && trick.turn == seat && !move.stacks;
        trick.is_bomb = !leads && is_bomb(rules, &trick, move.shape, move.high);
        trick.passed &= leads && trick.owner != NONE ? 0 : ~(1 << seat);
        trick.owner = seat, trick.shape = move.shape, trick.high = move.high;
    } else if (trick.turn != seat) {
        return trick; /* A bomb is held back. */
    } else {
        trick.passed |= 1 << seat;
        if (trick.owner == NONE) return trick.turn = next_seat(rules, seat, 0), trick;
    }
    trick.turn = next_seat(rules, seat, trick.passed | trick.out | 1 << trick.owner);
    if ((trick.lead_due = trick.turn == NONE))
        trick.turn = HAS(trick.out, trick.owner) ? next_seat(rules, trick.owner, trick.out) : trick.owner;
    return trick;
}

static void go_out(Game *game, int seat) {
    const Rules *rules = game->rules;
    Player *players = game->players;
    int leaving = 1 << seat, seats = rules->seats;
    for (int other = 0; other < seats; other++)
        if (rules->freezes && !game->trick.out && COUNT(players[other].held) == players[other].size)
            leaving |= 1 << other;
    players[seat].points += seats - 1 - COUNT(game->trick.out);
    game->trick.out |= leaving;
    for (int other = 0; other < seats; other++) {
        if (HAS(game->trick.out, other)) continue;
        players[other].points += COUNT(leaving) - 1;
        for (int third = 0; third < seats && rules->first_out; third++)
            if (!HAS(leaving, third))
                players[other].points += COUNT(players[third].held) > COUNT(players[other].held);
    }
    game->over = rules->first_out || COUNT(game->trick.out) >= seats - 1;
}

static void make_move(Game *game, int seat, Move move) {
    Player *player = &game->players[seat];
    Trick *trick = &game->trick;
    if (move.cards) {
        if (trick->lead_due && trick->turn == seat && !move.stacks)
            player->led = player->cards[FIRST(move.cards)];
        for (Held rest = move.cards; rest; rest &= rest - 1) game->unplayed[player->cards[FIRST(rest)]]--;
        if (!(player->held ^= move.cards)) go_out(game, seat);
    } else if (trick->turn == seat && trick->owner != NONE) {
        player->passes++;
        player->passed_on[trick->shape] = MIN(player->passed_on[trick->shape], trick->high);
    }
    game->must_play_lowest = game->may_pass = 0;
    *trick = trick_after(game->rules, *trick, seat, move);
}
