/* `plans.py`, `dangers.py` and `features.py` of engine/advice, number for number. */

enum { ONE = 4096, LEVELS = 15, COARSE = 8, KINDS = 7, PER_OPPONENT = 23 + 4 * COARSE };
enum { FEATURES = 82 + 204 + 65 + 3 * PER_OPPONENT + 32 + SWITCHES, REMEMBERED = 1 << 13 };

/* `simulator.py` fills these in. */
int steps[LEVELS - 1];
int16_t chances[2 * CARDS + 1][HAND + 1][4][9];

typedef struct { Held cards, first; int hand; int16_t cost; int8_t fewest, shape; } Plan;

static Plan plans[SEATS][REMEMBERED];
static int hands_seen; /* Tells the plans of one deal from those of the last. */

static Plan plan_of(const Game *game, int seat, Held cards) {
    Plan *known = &plans[seat][(cards ^ (cards >> 13) * 2731) % REMEMBERED];
    if (!cards) return (Plan){0};
    if (known->cards == cards && known->hand == hands_seen) return *known;
    const Rules *rules = game->rules;
    const Player *player = &game->players[seat];
    int lowest = player->cards[FIRST(cards)], low = lowest / 4;
    Plan best = {cards, 0, hands_seen, INT16_MAX, HAND, 0};
    for (int width = 1; width <= MIN(4, COUNT(cards & player->of_rank[low])); width++)
        for (int end = low + 1, shape = (width - 1) * RANKS; end <= RANKS; end++, shape++) {
            if (end > rules->end[shape]) continue;
            Held alike = cards & player->of_suits[rules->suits[shape][lowest % 4]];
            Held first = stretch(player, alike, width, low, end);
            if (!first && end > low + 1) break;
            if (!first) continue;
            Plan rest = plan_of(game, seat, cards ^ first);
            int cost = rules->cost[shape][end - 1] + rest.cost;
            if (cost < best.cost) best.cost = cost, best.first = first, best.shape = shape;
            best.fewest = MIN(best.fewest, rest.fewest + 1);
        }
    return *known = best;
}

/* What one player sees, with the dangers that have been worked out from it so far. */
typedef struct {
    const Game *game;
    int seat, opponents, seats[SEATS], counts[SEATS], unseen, copies[CARDS], ranks[RANKS];
    uint64_t known[SHAPES];
    int dangers[SHAPES][CARDS][SEATS]; /* From each opponent. The last is the level of their sum. */
} Position;

static int level(int danger) {
    int reached = 0;
    for (int n = 0; n < LEVELS - 1; n++) reached += danger >= steps[n];
    return reached;
}

static void look(Position *position, const Game *game, int seat) {
    const Player *player = &game->players[seat];
    position->game = game, position->seat = seat, position->opponents = position->unseen = 0;
    memset(position->known, 0, sizeof position->known);
    memset(position->ranks, 0, sizeof position->ranks);
    memcpy(position->copies, game->unplayed, sizeof game->unplayed);
    for (Held rest = player->held; rest; rest &= rest - 1) position->copies[player->cards[FIRST(rest)]]--;
    for (int card = 0; card < CARDS; card++)
        position->ranks[card / 4] += position->copies[card], position->unseen += position->copies[card];
    for (int step = 1; step < game->rules->seats; step++) {
        int other = (seat + step) % game->rules->seats;
        if (HAS(game->trick.out, other)) continue;
        position->seats[position->opponents] = other;
        position->counts[position->opponents++] = COUNT(game->players[other].held);
    }
}

static int unseen_in(const Position *position, int rank, int suits, int above) {
    if (suits == ANY_SUIT && above < 4 * rank) return position->ranks[rank];
    int count = 0;
    for (int card = MAX(4 * rank, above + 1); card < 4 * rank + 4; card++)
        count += HAS(suits, card % 4) * position->copies[card];
    return count;
}

static int answers(const Position *position, int held, int shape, int suits, int above) {
    int width = WIDTH(shape), length = LENGTH(shape), total = 0;
    if (width * length > held) return 0;
    const int16_t *chance = chances[position->unseen][held][width - 1];
    for (int last = MAX(above / 4, length - 1); last < position->game->rules->end[shape]; last++) {
        int higher = unseen_in(position, last, shape == SINGLE && last == TWO ? ANY_SUIT : suits, above);
        int likely = chance[higher && width > 1 ? unseen_in(position, last, suits, NONE) : higher];
        for (int rank = last - length + 1; rank < last && likely; rank++)
            likely = likely * chance[unseen_in(position, rank, suits, NONE)] / ONE;
        total += likely;
    }
    return total;
}

static const int *dangers(Position *position, int shape, int high) {
    const Rules *rules = position->game->rules;
    int *each = position->dangers[shape][high], total = 0;
    if (HAS(position->known[shape], high)) return each;
    position->known[shape] |= 1ull << high;
    int bombed = high / 4 == TWO || rules->bombs[shape][0][3 * RANKS] || rules->bombs[shape][0][PAIR + 3];
    for (int n = 0; n < position->opponents; n++) {
        int held = position->counts[n];
        each[n] = answers(position, held, shape, rules->suits[shape][high % 4], high);
        if (position->game->players[position->seats[n]].passed_on[shape] <= high && held < position->unseen)
            each[n] = each[n] * 3 / 8;
        for (int bomb = PAIR; bomb < SHAPES && bombed; bomb++)
            if (rules->bombs[shape][high / 4 == TWO][bomb]) each[n] += answers(position, held, bomb, ANY_SUIT, NONE);
        total += each[n];
    }
    each[SEATS - 1] = level(total);
    return each;
}

static uint8_t *one_of(uint8_t *at, int size, int index) {
    if (index != NONE) at[MIN(index, size - 1)]++;
    return at + size;
}

static uint8_t *coarsely(uint8_t *at, int danger) {
    return one_of(at, COARSE, danger == NONE ? NONE : (level(danger) + 1) / 2);
}

static int has_passed(int seat, const Trick *trick) {
    return HAS(trick->passed, seat) && !(trick->lead_due && trick->owner != NONE);
}

static int danger_to_top(Position *position, int n, const Trick *trick) {
    int seat = position->seats[n];
    if (trick->lead_due || seat == trick->owner || HAS(trick->passed, seat)) return NONE;
    return dangers(position, trick->shape, trick->high)[n];
}

static void describe_opponent(uint8_t *at, Position *position, int n, const Trick *trick, int to_weakest) {
    int seat = position->seats[n], count = position->counts[n], under = 0;
    const Player *player = &position->game->players[seat];
    at = one_of(at, 11, MIN(count - 1, (count + 6) / 2));
    *at++ += count;
    *at++ += has_passed(seat, trick);
    *at++ += trick->owner == seat && !trick->lead_due;
    *at++ += trick->turn == seat;
    *at++ += count == player->size;
    for (Held played = ~player->held & ((1u << player->size) - 1); played; played &= played - 1) {
        int rank = player->cards[FIRST(played)] / 4;
        at[(rank < TWO) + (rank < TWO - 2) + (rank < 5)]++;
    }
    at += 4;
    *at++ += player->passes;
    *at++ += player->led == NONE ? 0 : 1 + player->led / 4;
    for (int card = 0; card < player->led; card++) under += position->copies[card];
    *at++ += MIN(12, under);
    at = coarsely(at, danger_to_top(position, n, trick));
    at = coarsely(at, to_weakest);
    for (int shape = SINGLE; shape <= PAIR; shape += PAIR) {
        int high = player->passed_on[shape];
        at = coarsely(at, high == CARDS ? NONE : dangers(position, shape, high)[n]);
    }
}

static void describe(uint8_t *at, Position *position, Held hand, const Trick *trick) {
    const Game *game = position->game;
    const Rules *rules = game->rules;
    int seat = position->seat, opponents = position->opponents, size = COUNT(hand);
    const Player *player = &game->players[seat];
    memset(at, 0, FEATURES);

    for (int rank = 0; rank < RANKS; rank++)
        for (int copies = 0; copies < 4; copies++) *at++ = COUNT(hand & player->of_rank[rank]) > copies;
    at = one_of(at, 15, size - 1);
    for (Held rest = hand; rest; rest &= rest - 1)
        at[dangers(position, SINGLE, player->cards[FIRST(rest)])[SEATS - 1]]++;
    at += LEVELS;

    int levels[HAND], parts = 0, beating = 0;
    const int *weakest = 0;
    for (Held rest = hand; rest; parts++) {
        Plan plan = plan_of(game, seat, rest);
        int high = player->cards[LAST(plan.first)], n = parts;
        const int *each = dangers(position, plan.shape, high);
        if (!weakest || each[SEATS - 1] > weakest[SEATS - 1]) weakest = each;
        at[rules->kind[plan.shape] * LEVELS + each[SEATS - 1]]++;
        for (; n && levels[n - 1] > each[SEATS - 1]; n--) levels[n] = levels[n - 1];
        levels[n] = each[SEATS - 1];
        beating += plan.shape == trick->shape && high > trick->high;
        rest ^= plan.first;
    }
    at += KINDS * LEVELS;
    for (int n = 0; n < 3; n++) at = one_of(at, LEVELS, n < parts ? levels[parts - 1 - n] : NONE);
    for (int n = 0; n < 2; n++) at = one_of(at, LEVELS, n < parts ? levels[n] : NONE);
    at = one_of(at, 12, parts - 1);
    at = one_of(at, 12, plan_of(game, seat, hand).fewest - 1);

    int own = trick->owner == seat, to_top = 0;
    int shown = trick->owner != NONE && (!trick->lead_due || (own && rules->stacking));
    for (int n = 0; n < opponents; n++) to_top += MAX(0, danger_to_top(position, n, trick));
    at = one_of(at, 2 * KINDS, shown ? rules->kind[trick->shape] + own * KINDS : NONE);
    at = one_of(at, 2 * LEVELS, shown ? level(to_top) + own * LEVELS : NONE);
    at = one_of(at, RANKS, shown ? trick->high / 4 : NONE);
    at = one_of(at, 4, shown ? beating : NONE);
    *at++ = has_passed(seat, trick);
    *at++ = trick->turn == seat && !trick->lead_due;
    *at++ = trick->turn == seat && trick->lead_due;
    *at++ = trick->lead_due;

    int fewest = HAND, held = 0, larger = 0;
    for (int n = 0; n < opponents; n++) {
        int place = n == 0 ? 0 : n == opponents - 1 ? 2 : 1, count = position->counts[n];
        describe_opponent(at + place * PER_OPPONENT, position, n, trick, weakest[n]);
        fewest = MIN(fewest, count), held += count, larger += count > size;
    }
    at += 3 * PER_OPPONENT;

    for (int rank = 0; rank < RANKS; rank++) *at++ = position->ranks[rank];
    at = one_of(at, 7, opponents - 1);
    at = one_of(at, 8, fewest - 1);
    *at++ = position->unseen - held;
    *at++ = size;
    *at++ = rules->first_out ? larger : 0;
    *at++ = size == player->size;
    for (int n = 0; n < SWITCHES; n++) *at++ = rules->switches[n];
}
