// Critters: goal-driven creature AI for RTS squads. This file is generated.
//
// A pointer must be null or valid, and text is UTF-8 that ends in a zero. The library keeps nothing that it is given.
// What a function lends stays valid until that function is next called on the same minds, or they are freed.
// A handle may move between threads. Only calls that take it as const may overlap.

#pragma once

#include <stdbool.h>
#include <stdint.h>

// The id of nobody.
#define CRITTERS_NOBODY 9223372036854775807

// How a call went. After any but `Ok`, `critters_error_message` says why.
enum CrittersStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The call succeeded.
  CRITTERS_STATUS_OK = 0,
  // A pointer is null.
  CRITTERS_STATUS_NULL_POINTER = 1,
  // An id names nothing, or something that has been removed.
  CRITTERS_STATUS_STALE_ID = 2,
  // A number is out of range, a name is unknown, or a text has mistakes.
  CRITTERS_STATUS_INVALID = 3,
  // A save is cut short, corrupt, or from a newer version.
  CRITTERS_STATUS_UNREADABLE = 4,
  // The library has a bug. Free the handles that the call was given.
  CRITTERS_STATUS_PANIC = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersStatus CrittersStatus;
#else
typedef uint32_t CrittersStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What an event is, and which of its fields are set. A later version may add more.
enum CrittersEventKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The `order` ran to its end.
  CRITTERS_EVENT_KIND_ORDER_DONE = 0,
  // The `order` failed, and `text` says why.
  CRITTERS_EVENT_KIND_ORDER_FAILED = 1,
  // All who had the `order` were given another.
  CRITTERS_EVENT_KIND_ORDER_CANCELLED = 2,
  // The top goal of `id` is now of the kind `text`, and about `other`.
  CRITTERS_EVENT_KIND_GOAL_CHANGED = 3,
  // `id` gave up on a place, because other bodies blocked the way.
  CRITTERS_EVENT_KIND_STUCK = 4,
  // `id` had no enemy in sight, and now sees `other`.
  CRITTERS_EVENT_KIND_SPOTTED = 5,
  // `id` has lost sight of `other`, its last enemy.
  CRITTERS_EVENT_KIND_LOST_SIGHT = 6,
  // `id` turns out of the way of a hazard.
  CRITTERS_EVENT_KIND_BEGAN_DODGE = 7,
  // `id` begins to flee from `other`.
  CRITTERS_EVENT_KIND_BEGAN_RETREAT = 8,
  // `id` winds up against `other`, for the ability `text`, or for its weapon if that is empty.
  CRITTERS_EVENT_KIND_BEGAN_WINDUP = 9,
  // `id` has raised the signal `text`.
  CRITTERS_EVENT_KIND_SIGNAL = 10,
  // `id` says `text`.
  CRITTERS_EVENT_KIND_SAID = 11,
  // `id` is to do the action `text`, perhaps `at` a place, and waits for `critters_answer`.
  CRITTERS_EVENT_KIND_ACTION_ASKED = 12,
  // `id` no longer waits for the action `text`.
  CRITTERS_EVENT_KIND_ACTION_CANCELLED = 13,
  // The game is to add `count` members to the squad `text`, perhaps `at` a place.
  CRITTERS_EVENT_KIND_SPAWN_ASKED = 14,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersEventKind CrittersEventKind;
#else
typedef uint32_t CrittersEventKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What a shape is. A later version may add more.
enum CrittersForm
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // A filled dot, best drawn at a fixed size on screen.
  CRITTERS_FORM_DOT = 0,
  // A small cross, best drawn at a fixed size on screen.
  CRITTERS_FORM_CROSS = 1,
  // A horizontal circle, whose radius is `size`.
  CRITTERS_FORM_CIRCLE = 2,
  // A line to `end`.
  CRITTERS_FORM_LINE = 3,
  // The icon of the goal kind `text`, `size` above the ground. `critters_icon` gives its strokes.
  CRITTERS_FORM_ICON = 4,
  // The label `text`, `size` above the ground.
  CRITTERS_FORM_LABEL = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersForm CrittersForm;
#else
typedef uint32_t CrittersForm;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A cell of a grid.
enum CrittersCell
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Open ground, which stops nothing.
  CRITTERS_CELL_GROUND = 0,
  // A wall, which stops bodies, sight and shots.
  CRITTERS_CELL_WALL = 1,
  // Water, which stops only bodies.
  CRITTERS_CELL_WATER = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersCell CrittersCell;
#else
typedef uint32_t CrittersCell;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a creature would want an item.
enum CrittersItemKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Creatures fetch the item while they are hurt.
  CRITTERS_ITEM_KIND_HEAL = 0,
  // Creatures fetch the item while they have no boost.
  CRITTERS_ITEM_KIND_BOOST = 1,
  // Creatures fetch the item only when a script or an order says so.
  CRITTERS_ITEM_KIND_CARRY = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersItemKind CrittersItemKind;
#else
typedef uint32_t CrittersItemKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How two teams treat each other.
enum CrittersRelation
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The teams fight each other, as different teams do at first.
  CRITTERS_RELATION_ENEMY = 0,
  // The teams leave each other alone.
  CRITTERS_RELATION_NEUTRAL = 1,
  // The teams pass on alerts to each other.
  CRITTERS_RELATION_ALLIED = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CrittersRelation CrittersRelation;
#else
typedef uint32_t CrittersRelation;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The minds of all creatures in a game.
typedef struct CrittersMinds CrittersMinds;

// A grid or a navmesh.
typedef struct CrittersTerrain CrittersTerrain;

// A point or a direction, in metres and with y up. On a grid, y is 0.
typedef struct CrittersVec3 {
  // The horizontal axis along a grid's rows.
  float x;
  // The height.
  float y;
  // The horizontal axis from one row of a grid to the next.
  float z;
} CrittersVec3;

// The game's report on the current state of a body. Zero is the usual value of every field after `health`.
typedef struct CrittersBody {
  // The id of the creature or actor.
  uint64_t id;
  // Where the body's feet are.
  struct CrittersVec3 position;
  // The body's health, in the units of its species' `health`.
  float health;
  // The direction in which an actor points its weapon.
  struct CrittersVec3 aim;
  // How well the body is hidden, from 0, in plain view, to 1, unseen.
  float cloak;
  // The factor on the body's speed while it is `boosted`.
  float boost;
  // Whether the body has a boost, so that `boost` applies.
  bool boosted;
  // Whether the body carries an item.
  bool carrying;
  // Whether the body is stunned, and can do nothing.
  bool stunned;
  // Whether the body is disarmed, and can harm nobody.
  bool disarmed;
  // The share of its speed that the body has lost: 0 for none, 0.5 for a slow, and 1 for a root.
  float slow;
} CrittersBody;

// Something that happened on a tick. An id that does not apply is `CRITTERS_NOBODY`, and such a text is empty.
typedef struct CrittersEvent {
  // The creature that the event is about.
  uint64_t id;
  // The other body in the event, such as a target or an enemy.
  uint64_t other;
  // The number of an order.
  uint64_t order;
  // A name or a message, whose meaning depends on `kind`.
  const char *text;
  // The kind of event, which says which other fields are set.
  CrittersEventKind kind;
  // How many members to add, for `SpawnAsked`.
  uint32_t count;
  // The place of the event, if `has_place` is set.
  struct CrittersVec3 at;
  // Whether `at` holds a place.
  bool has_place;
} CrittersEvent;

// What a creature wants its body to do. An id that does not apply is `CRITTERS_NOBODY`.
typedef struct CrittersIntent {
  // The creature.
  uint64_t id;
  // The body or item that the creature's top goal is about.
  uint64_t target;
  // The enemy that the creature wants to shoot, until the game reports the shot.
  uint64_t fire_at;
  // The item to pick up.
  uint64_t pick_up;
  // The body to use the `ability` on.
  uint64_t ability_target;
  // The name of the ability to use, until the game reports the use; or null.
  const char *ability;
  // The kind of the creature's top goal, such as `idle`, `move` or `attack`.
  const char *goal;
  // The velocity that the creature wants, in metres a second. It already keeps clear of walls and neighbours.
  struct CrittersVec3 velocity;
  // The direction in which the creature looks and shoots.
  struct CrittersVec3 facing;
  // A facing to animate from, which does not follow each leg of the zig-zag.
  struct CrittersVec3 steady_facing;
  // Where to use the `ability`.
  struct CrittersVec3 ability_at;
  // The far end of the link that the creature is on.
  struct CrittersVec3 link_end;
  // Whether the creature is on a link. The game moves it to `link_end`, and then calls `critters_end_link`.
  bool takes_link;
  // Whether the creature wants to put down what it carries.
  bool drops;
} CrittersIntent;

// The creatures that get an order. Each function that takes a group gives the order's number, which also appears in
// the event that ends the order.
typedef struct CrittersGroup {
  // The ids of the creatures.
  const uint64_t *ids;
  // How many ids there are.
  uint32_t count;
  // Whether the order is queued after those that the creatures have. If not, it replaces them.
  bool queued;
} CrittersGroup;

// Something to step out of the way of, such as a bolt, a grenade or a fire.
typedef struct CrittersHazard {
  // Where the hazard is.
  struct CrittersVec3 position;
  // The hazard's velocity, in metres a second.
  struct CrittersVec3 velocity;
  // The radius within which the hazard does harm.
  float radius;
  // Seconds since the hazard appeared.
  float age;
  // Seconds until the hazard ends.
  float left;
  // If `spares_team` is set, the hazard harms only the enemies of this team.
  uint8_t team;
  // Whether `team` applies.
  bool spares_team;
  // Whether the hazard does harm for as long as it lasts, as fire does.
  bool lasting;
} CrittersHazard;

// A debug shape for the game to draw.
typedef struct CrittersShape {
  // The goal kind of an icon, or the text of a label.
  const char *text;
  // The kind of shape, which says which other fields are set.
  CrittersForm form;
  // Where the shape is, on the ground.
  struct CrittersVec3 at;
  // The far end of a line.
  struct CrittersVec3 end;
  // The radius of a circle, or the height of an icon or a label above the ground, in metres.
  float size;
  // The colour as 0xRRGGBBAA, in sRGB.
  uint32_t colour;
} CrittersShape;

// A line of an icon, in a square from -1 to 1, with y down.
typedef struct CrittersStroke {
  float x0;
  float y0;
  float x1;
  float y1;
} CrittersStroke;

// A jump, a drop or a ladder, for the species that list its kind.
typedef struct CrittersLink {
  // Where the link starts.
  struct CrittersVec3 start;
  // Where the link ends.
  struct CrittersVec3 end;
  // The link's kind, which can be any name.
  const char *kind;
  // Whether the link can also be taken from its end to its start.
  bool both_ways;
} CrittersLink;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Adds a creature at full health, and gives its id.
CrittersStatus critters_add_creature(struct CrittersMinds *minds,
                                     const char *species,
                                     uint8_t team,
                                     struct CrittersVec3 at,
                                     uint64_t *id);

// Sets whether the AI controls a body. If not, the body is an actor, such as a player, which creatures see and fight.
CrittersStatus critters_set_steered(struct CrittersMinds *minds, uint64_t id, bool steered);

// Adds an item of a `CrittersItemKind`, and gives its id. Scripts refer to items of its sort by `name`.
CrittersStatus critters_add_item(struct CrittersMinds *minds,
                                 const char *name,
                                 uint32_t kind,
                                 struct CrittersVec3 at,
                                 uint64_t *id);

// Reports the state of some bodies. Call it before each tick. If one is refused, those before it are still set.
CrittersStatus critters_set_bodies(struct CrittersMinds *minds, const struct CrittersBody *bodies, uint32_t count);

// Puts a body elsewhere at once, and makes that its post.
CrittersStatus critters_teleport(struct CrittersMinds *minds, uint64_t id, struct CrittersVec3 to);

// Moves a body to another team.
CrittersStatus critters_set_team(struct CrittersMinds *minds, uint64_t id, uint8_t team);

// Removes a body that has died, or an item that has been taken.
CrittersStatus critters_remove(struct CrittersMinds *minds, uint64_t id);

// Sets the `CrittersRelation` of two teams.
CrittersStatus critters_set_relation(struct CrittersMinds *minds, uint8_t a, uint8_t b, uint32_t relation);

// The message for this thread's latest failed call. The text lasts until the thread's next failure.
const char *critters_error_message(void);

// Gives the events of the last tick. The library owns the array, which lasts until the next call of this function.
CrittersStatus critters_events(struct CrittersMinds *minds, const struct CrittersEvent **first, uint32_t *count);

// Gives what each creature wants, as of the last tick. Actors are left out. The library owns the array, which lasts
// until the next call of this function.
CrittersStatus critters_intents(struct CrittersMinds *minds, const struct CrittersIntent **first, uint32_t *count);

// Makes minds from the text of a `Bestiary(...)` that includes no file. They tick from 5 to 1,000 times a second.
CrittersStatus critters_minds_new(const char *bestiary, uint64_t seed, uint32_t tick_rate, struct CrittersMinds **made);

// Frees the minds, and every array and text that they have given out. A null pointer is ignored.
void critters_minds_free(struct CrittersMinds *minds);

// Swaps the species and behaviours, as a hot reload does.
CrittersStatus critters_set_bestiary(struct CrittersMinds *minds, const char *bestiary);

// Lets every creature think once.
CrittersStatus critters_tick(struct CrittersMinds *minds, const struct CrittersTerrain *terrain);

// A hash of the whole state, which is the same for the same calls on any platform and from any language.
CrittersStatus critters_hash(const struct CrittersMinds *minds, uint64_t *hash);

// Saves the minds, and gives the bytes, which the library owns. A save holds the bestiary and keeps every id, but does
// not hold the terrain.
CrittersStatus critters_save(struct CrittersMinds *minds, const uint8_t **first, uint32_t *count);

// Makes minds from a save.
CrittersStatus critters_load(const uint8_t *bytes, uint32_t count, struct CrittersMinds **made);

// Orders any steps of the behaviour language, such as `Run("guard", {"post": (4, 4)})`.
CrittersStatus critters_order_steps(struct CrittersMinds *minds,
                                    struct CrittersGroup group,
                                    const char *steps,
                                    uint64_t *order);

// Orders a move, whatever happens on the way.
CrittersStatus critters_order_move(struct CrittersMinds *minds,
                                   struct CrittersGroup group,
                                   struct CrittersVec3 to,
                                   uint64_t *order);

// Orders a move that fights whatever is met.
CrittersStatus critters_order_attack_move(struct CrittersMinds *minds,
                                          struct CrittersGroup group,
                                          struct CrittersVec3 to,
                                          uint64_t *order);

// Orders an attack on a body.
CrittersStatus critters_order_attack(struct CrittersMinds *minds,
                                     struct CrittersGroup group,
                                     uint64_t target,
                                     uint64_t *order);

// Orders a group to follow a body, and fight what comes near it.
CrittersStatus critters_order_escort(struct CrittersMinds *minds,
                                     struct CrittersGroup group,
                                     uint64_t ward,
                                     uint64_t *order);

// Orders the nearest member of a group to pick an item up.
CrittersStatus critters_order_get_item(struct CrittersMinds *minds,
                                       struct CrittersGroup group,
                                       uint64_t item,
                                       uint64_t *order);

// Orders one use of an ability on a body, or with `CRITTERS_NOBODY` at a place.
CrittersStatus critters_order_use(struct CrittersMinds *minds,
                                  struct CrittersGroup group,
                                  const char *ability,
                                  uint64_t target,
                                  struct CrittersVec3 at,
                                  uint64_t *order);

// Starts a director, which is a script that runs without any creatures of its own.
CrittersStatus critters_direct(struct CrittersMinds *minds, const char *steps, uint64_t *order);

// Names a place for scripts, or with several points a route.
CrittersStatus critters_set_place(struct CrittersMinds *minds,
                                  const char *name,
                                  const struct CrittersVec3 *points,
                                  uint32_t count);

// Puts bodies in the squad that scripts know by a name.
CrittersStatus critters_add_to_squad(struct CrittersMinds *minds,
                                     const char *name,
                                     const uint64_t *ids,
                                     uint32_t count);

// Says that a shot has begun, at a target or at `CRITTERS_NOBODY`. It starts the cooldown, and can be heard.
CrittersStatus critters_report_shot(struct CrittersMinds *minds, uint64_t by, uint64_t target);

// Says that a use of an ability has begun, on a target or on `CRITTERS_NOBODY`. Its effects are the game's to apply.
CrittersStatus critters_report_use(struct CrittersMinds *minds, uint64_t by, const char *ability, uint64_t target);

// Says that a body was hit, by an attacker or by `CRITTERS_NOBODY`. Its health is still the game's to set.
CrittersStatus critters_report_damage(struct CrittersMinds *minds, uint64_t target, float amount, uint64_t by);

// Makes a noise. At a loudness of 1 it carries as far as a shot.
CrittersStatus critters_report_noise(struct CrittersMinds *minds, struct CrittersVec3 at, float loudness);

// Reports hazards for the next tick. If one is refused, those before it are still reported.
CrittersStatus critters_report_hazards(struct CrittersMinds *minds,
                                       const struct CrittersHazard *hazards,
                                       uint32_t count);

// Says that the game has taken a creature along its link.
CrittersStatus critters_end_link(struct CrittersMinds *minds, uint64_t id);

// Ends the action that a creature was asked for, if it still waits.
CrittersStatus critters_answer(struct CrittersMinds *minds, uint64_t id, bool has_succeeded);

// Raises a signal for scripts.
CrittersStatus critters_signal(struct CrittersMinds *minds, const char *name);

// Writes a body's own fact, or with `CRITTERS_NOBODY` a shared one.
CrittersStatus critters_set_fact(struct CrittersMinds *minds, uint64_t owner, const char *name, float value);

// Reads a body's own fact, or with `CRITTERS_NOBODY` a shared one.
CrittersStatus critters_fact(const struct CrittersMinds *minds, uint64_t owner, const char *name, float *value);

// Gives the debug shapes: the goal icons of one team's creatures, or with `reveal` of all; the named places; and the
// overlays of a `subject`, unless that is `CRITTERS_NOBODY`. The library owns the array.
CrittersStatus critters_shapes(struct CrittersMinds *minds,
                               const struct CrittersTerrain *terrain,
                               uint8_t team,
                               bool reveal,
                               uint64_t subject,
                               const struct CrittersShape **first,
                               uint32_t *count);

// Gives the lines that trace the icon of a goal kind. The library owns the array.
CrittersStatus critters_icon(struct CrittersMinds *minds,
                             const char *kind,
                             const struct CrittersStroke **first,
                             uint32_t *count);

// Makes a grid from lines of text, where `.` is open, `#` is wall and `~` is water. Its first cell lies at the origin.
CrittersStatus critters_grid_new(const char *rows, struct CrittersTerrain **made);

// Changes one cell of a grid to a `CrittersCell`.
CrittersStatus critters_grid_set_cell(struct CrittersTerrain *terrain, uint32_t x, uint32_t z, uint32_t cell);

// Bakes a navmesh for every species of the minds, from three corners for each triangle. For a floor with the corners
// a, b and c, the cross product of b - a and c - a has a positive y.
CrittersStatus critters_navmesh_new(const struct CrittersMinds *minds,
                                    const struct CrittersVec3 *corners,
                                    uint32_t triangle_count,
                                    struct CrittersTerrain **made);

// Replaces the links of a terrain.
CrittersStatus critters_terrain_set_links(struct CrittersTerrain *terrain,
                                          const struct CrittersLink *links,
                                          uint32_t count);

// Frees a terrain. A null pointer is ignored.
void critters_terrain_free(struct CrittersTerrain *terrain);

// Says that the next tick gets another terrain than the last, so that creatures check their routes.
CrittersStatus critters_report_new_terrain(struct CrittersMinds *minds);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
