// A pack runs round a wall and bites a player, who walks away. Halfway, the minds are saved and loaded.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "critters.h"

enum { WOLVES = 4, RATE = 30 };

static const char *BESTIARY = "Bestiary(species: {\"human\": (), "
                              "\"wolf\": (speed: 5, weapon: (damage: 2, cooldown: 0.8, range: 0.3))})";
static const char *ROWS = "........#...........\n"
                          "........#...........\n"
                          "........#...........\n"
                          "........#...........\n"
                          "....................\n"
                          "....................\n"
                          "....................\n"
                          "....................\n";

static void check(CrittersStatus status) {
    if (status != CRITTERS_STATUS_OK) {
        fprintf(stderr, "%s\n", critters_error_message());
        exit(1);
    }
}

static CrittersBody add(CrittersMinds *minds, const char *species, uint8_t team, float x, float z) {
    CrittersBody body = {.position = {x, 0, z}, .health = 100};
    check(critters_add_creature(minds, species, team, body.position, &body.id));
    return body;
}

static CrittersMinds *save_and_load(CrittersMinds *minds) {
    const uint8_t *bytes;
    uint32_t count;
    CrittersMinds *loaded;
    check(critters_save(minds, &bytes, &count));
    check(critters_load(bytes, count, &loaded));
    critters_minds_free(minds);
    return loaded;
}

int main(void) {
    CrittersMinds *minds;
    CrittersTerrain *terrain;
    check(critters_minds_new(BESTIARY, 7, RATE, &minds));
    check(critters_grid_new(ROWS, &terrain));

    CrittersBody bodies[WOLVES + 1], *player = &bodies[WOLVES];
    uint64_t pack[WOLVES], order, hash;
    for (int nth = 0; nth < WOLVES; nth++) {
        bodies[nth] = add(minds, "wolf", 0, 1.5f, 0.5f + nth);
        pack[nth] = bodies[nth].id;
    }
    *player = add(minds, "human", 1, 14.5f, 1.5f);
    check(critters_set_steered(minds, player->id, false));
    check(critters_order_attack(minds, (CrittersGroup){.ids = pack, .count = WOLVES}, player->id, &order));

    uint32_t count, sightings = 0;
    for (int tick = 0; tick < 8 * RATE; tick++) {
        player->position.z += 0.5f / RATE;
        check(critters_set_bodies(minds, bodies, WOLVES + 1));
        check(critters_tick(minds, terrain));

        const CrittersIntent *intents;
        check(critters_intents(minds, &intents, &count));
        for (const CrittersIntent *intent = intents; intent < intents + count; intent++) {
            CrittersBody *body = bodies;
            while (body->id != intent->id) body++;
            body->position.x += intent->velocity.x / RATE;
            body->position.z += intent->velocity.z / RATE;
            if (intent->fire_at == player->id) {
                check(critters_report_shot(minds, intent->id, player->id));
                check(critters_report_damage(minds, player->id, 2, intent->id));
                player->health -= 2;
            }
        }
        const CrittersEvent *events;
        check(critters_events(minds, &events, &count));
        for (uint32_t nth = 0; nth < count; nth++) sightings += events[nth].kind == CRITTERS_EVENT_KIND_SPOTTED;
        if (tick == 4 * RATE) minds = save_and_load(minds);
    }

    const CrittersShape *shapes;
    check(critters_shapes(minds, terrain, 0, false, CRITTERS_NOBODY, &shapes, &count));
    check(critters_hash(minds, &hash));
    printf("health %.0f, %" PRIu32 " sightings, %" PRIu32 " icons, first %s, hash %016" PRIx64 "\n", player->health,
           sightings, count, shapes[0].text, hash);
    critters_terrain_free(terrain);
    critters_minds_free(minds);
    return 0;
}
