// A pack runs round a wall and fights a player, who walks away and shoots. The game answers for its own ground, and the rules
// carry out the fight. Halfway, all is saved and loaded. With a path as its argument, it writes a recording.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "critters.h"

enum { WOLVES = 4, RATE = 50 };

static const char *BESTIARY = "Bestiary(species: {"
                              "\"human\": (weapon: (damage: 20, cooldown: 0.5, range: 4)),"
                              "\"wolf\": (speed: 5, health: 60, weapon: (damage: 2, cooldown: 0.8, range: 0.3))})";

static void check(CrittersStatus status) {
    if (status != CRITTERS_STATUS_OK) {
        fprintf(stderr, "%s\n", critters_error_message());
        exit(1);
    }
}

// The ground is an open field with a thin wall at x = 8, which ends at z = 4.
static bool can_move(void *user, const CrittersQuestion *it) {
    (void)user;
    return (it->start.x < 8) == (it->end.x < 8) || (it->start.z > 4 && it->end.z > 4);
}

static uint32_t find_route(void *user, const CrittersQuestion *it, CrittersRoute *route) {
    if (!can_move(user, it)) {
        float near = it->start.x < 8 ? 7 : 9;
        check(critters_route_add(route, (CrittersVec3){near, 0, 5}, NULL));
        check(critters_route_add(route, (CrittersVec3){16 - near, 0, 5}, NULL));
    }
    check(critters_route_add(route, it->end, NULL));
    return CRITTERS_ROUTE_KIND_FOUND;
}

// The player wears armour.
static float damage(void *player, uint64_t by, uint64_t target, const char *cause, float usual) {
    (void)by, (void)cause;
    return target == *(uint64_t *)player ? usual / 2 : usual;
}

static CrittersMotion add(CrittersMinds *minds, const char *species, uint8_t team, float x, float z) {
    CrittersMotion body = {.position = {x, 0, z}};
    check(critters_add_creature(minds, species, team, body.position, &body.id));
    return body;
}

static CrittersMinds *save_and_load(CrittersMinds *minds) {
    const uint8_t *bytes;
    uint32_t count;
    CrittersMinds *loaded;
    check(critters_save(minds, &bytes, &count));
    check(critters_load(bytes, count, &loaded));
    check(critters_save_rules(minds, &bytes, &count));
    check(critters_load_rules(loaded, bytes, count));
    critters_minds_free(minds);
    return loaded;
}

int main(int argument_count, char **arguments) {
    CrittersMinds *minds;
    CrittersTerrain *terrain;
    CrittersRecorder *recorder;
    check(critters_minds_new(BESTIARY, 7, RATE, &minds));
    check(critters_terrain_new(&(CrittersTerrainCallbacks){.can_move = can_move, .route = find_route}, &terrain));
    check(critters_recorder_ring(60, &recorder));

    CrittersMotion wolves[WOLVES];
    uint64_t pack[WOLVES], order, hash, rules_hash;
    for (int nth = 0; nth < WOLVES; nth++) {
        wolves[nth] = add(minds, "wolf", 0, 1.5f, 0.5f + nth);
        pack[nth] = wolves[nth].id;
    }
    CrittersMotion player = add(minds, "human", 1, 14.5f, 1.5f);
    CrittersRefereeCallbacks armour = {.user = &player.id, .damage = damage};
    check(critters_set_steered(minds, player.id, false));
    check(critters_order_attack(minds, (CrittersGroup){.ids = pack, .count = WOLVES}, player.id, &order));

    uint32_t alive = WOLVES, hits = 0, count;
    for (int tick = 0; tick < 8 * RATE; tick++) {
        bool has_fired;
        player.position.z += 0.5f / RATE;
        check(critters_move_bodies(minds, wolves, alive));
        check(critters_move_bodies(minds, &player, 1));
        check(critters_tick(minds, terrain));
        if (alive > 0) check(critters_start(minds, player.id, "$weapon", wolves[0].id, player.position, &has_fired));
        check(critters_rules_tick_with(minds, terrain, &armour));
        check(critters_record(recorder, minds, terrain));

        const CrittersOutcome *outcomes;
        check(critters_outcomes(minds, &outcomes, &count));
        for (const CrittersOutcome *it = outcomes; it < outcomes + count; it++) {
            hits += it->kind == CRITTERS_OUTCOME_KIND_HIT;
            uint32_t kept = 0;
            for (uint32_t nth = 0; nth < alive; nth++) {
                if (it->kind != CRITTERS_OUTCOME_KIND_DIED || wolves[nth].id != it->id) wolves[kept++] = wolves[nth];
            }
            alive = kept;
        }
        for (CrittersMotion *wolf = wolves; wolf < wolves + alive; wolf++) {
            CrittersIntent intent;
            check(critters_intent(minds, wolf->id, &intent));
            wolf->position.x += intent.velocity.x / RATE;
            wolf->position.z += intent.velocity.z / RATE;
        }
        if (tick == 4 * RATE) minds = save_and_load(minds);
    }

    CrittersBodyInfo info;
    check(critters_body_info(minds, player.id, &info));
    check(critters_hash(minds, &hash));
    check(critters_rules_hash(minds, &rules_hash));
    printf("health %.0f, %" PRIu32 " hits, %" PRIu32 " wolves, hashes %016" PRIx64 " %016" PRIx64 "\n", info.health, hits,
           alive, hash, rules_hash);
    if (argument_count > 1) check(critters_recorder_save(recorder, arguments[1]));
    critters_recorder_free(recorder);
    critters_terrain_free(terrain);
    critters_minds_free(minds);
    return 0;
}
