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
  // It is done.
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
  // A small cross, likewise.
  CRITTERS_FORM_CROSS = 1,
  // A level circle, whose radius is `size`.
  CRITTERS_FORM_CIRCLE = 2,
  // A line to `end`.
  CRITTERS_FORM_LINE = 3,
  // The icon of the goal kind `text`, `size` above the ground. `critters_icon` gives its strokes.
  CRITTERS_FORM_ICON = 4,
  // `text`, `size` above the ground.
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
  // Open.
  CRITTERS_CELL_GROUND = 0,
  // Stops bodies, sight and shots.
  CRITTERS_CELL_WALL = 1,
  // Stops bodies only.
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
  // It is fetched while hurt.
  CRITTERS_ITEM_KIND_HEAL = 0,
  // It is fetched while not boosted.
  CRITTERS_ITEM_KIND_BOOST = 1,
  // It is fetched only when a script or an order says so.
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
  // They fight, as different teams do at first.
  CRITTERS_RELATION_ENEMY = 0,
  // They leave each other alone.
  CRITTERS_RELATION_NEUTRAL = 1,
  // They pass on alerts.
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
  // Along a grid's rows.
  float x;
  // Up.
  float y;
  // From row to row.
  float z;
} CrittersVec3;

// What is true of a body now. Zero is the usual value of every field after `health`.
typedef struct CrittersBody {
  // Whose it is.
  uint64_t id;
  // Of its feet.
  struct CrittersVec3 position;
  // In the units of its species' `health`.
  float health;
  // The direction in which an actor points its weapon.
  struct CrittersVec3 aim;
  // From 0, in plain view, to 1, unseen.
  float cloak;
  // The factor on its speed, while it is `boosted`.
  float boost;
  // Whether that applies.
  bool boosted;
  // Whether it carries an item.
  bool carrying;
  // Whether it can do nothing.
  bool stunned;
  // Whether it can harm nobody.
  bool disarmed;
  // The share of its speed that the body has lost: 0 for none, 0.5 for a slow, and 1 for a root.
  float slow;
} CrittersBody;

// Something that happened. An id that it has no use for is `CRITTERS_NOBODY`, and a text is empty.
typedef struct CrittersEvent {
  // Who did it.
  uint64_t id;
  // To whom.
  uint64_t other;
  // The number of an order.
  uint64_t order;
  // A name or some words.
  const char *text;
  // What it is.
  CrittersEventKind kind;
  // How many.
  uint32_t count;
  // Where, if it `has_place`.
  struct CrittersVec3 at;
  // Whether it has one.
  bool has_place;
} CrittersEvent;

// What a creature wants its body to do. An id that it has no use for is `CRITTERS_NOBODY`.
typedef struct CrittersIntent {
  // The creature.
  uint64_t id;
  // What its top goal is about.
  uint64_t target;
  // Whom to shoot, until the game reports the shot.
  uint64_t fire_at;
  // The item to pick up.
  uint64_t pick_up;
  // On whom to use the `ability`.
  uint64_t ability_target;
  // The name of the ability to use, until the game reports the use; or null.
  const char *ability;
  // The kind of its top goal, such as `idle`, `move` or `attack`.
  const char *goal;
  // In metres a second. It already keeps clear of walls and neighbours.
  struct CrittersVec3 velocity;
  // Where it looks and shoots.
  struct CrittersVec3 facing;
  // A facing to animate from, which does not follow each leg of the zig-zag.
  struct CrittersVec3 steady_facing;
  // Where to use the `ability`.
  struct CrittersVec3 ability_at;
  // The far end of the link that it takes.
  struct CrittersVec3 link_end;
  // Whether the game is to take it there, and then call `critters_end_link`.
  bool takes_link;
  // Whether it puts down what it carries.
  bool drops;
} CrittersIntent;

// Who gets an order. Each function that takes one gives the order's number, which the event that ends it has too.
typedef struct CrittersGroup {
  // The creatures.
  const uint64_t *ids;
  // How many they are.
  uint32_t count;
  // Whether the order follows those that they have. If not, it replaces them.
  bool queued;
} CrittersGroup;

// Something to step out of the way of, such as a bolt, a grenade or a fire.
typedef struct CrittersHazard {
  // Where it is.
  struct CrittersVec3 position;
  // In metres a second.
  struct CrittersVec3 velocity;
  // How far it harms.
  float radius;
  // Seconds since it appeared.
  float age;
  // Seconds until it ends.
  float left;
  // With `spares_team`, it harms only the enemies of this one.
  uint8_t team;
  // Whether it has a team.
  bool spares_team;
  // Whether it harms for as long as it lasts, as fire does.
  bool lasting;
} CrittersHazard;

// Something to draw.
typedef struct CrittersShape {
  // Of an icon or a label.
  const char *text;
  // What it is.
  CrittersForm form;
  // Where, on the ground.
  struct CrittersVec3 at;
  // Of a line.
  struct CrittersVec3 end;
  // In metres.
  float size;
  // 0xRRGGBBAA, in sRGB.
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
  // Where it starts.
  struct CrittersVec3 start;
  // Where it ends.
  struct CrittersVec3 end;
  // Any name.
  const char *kind;
  // Whether it leads back, too.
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

// Turns a creature into an actor, such as a player, whom creatures see and fight but never steer; or back.
CrittersStatus critters_set_steered(struct CrittersMinds *minds, uint64_t id, bool steered);

// Adds an item of a `CrittersItemKind`, under the name that scripts call its like by, and gives its id.
CrittersStatus critters_add_item(struct CrittersMinds *minds,
                                 const char *name,
                                 uint32_t kind,
                                 struct CrittersVec3 at,
                                 uint64_t *id);

// Says what is true of some bodies, once before each tick. If one is refused, those before it are set.
CrittersStatus critters_set_bodies(struct CrittersMinds *minds, const struct CrittersBody *bodies, uint32_t count);

// Puts a body elsewhere at once, and makes that its post.
CrittersStatus critters_teleport(struct CrittersMinds *minds, uint64_t id, struct CrittersVec3 to);

// Moves a body to another team.
CrittersStatus critters_set_team(struct CrittersMinds *minds, uint64_t id, uint8_t team);

// Removes a body that has died, or an item that has been taken.
CrittersStatus critters_remove(struct CrittersMinds *minds, uint64_t id);

// Sets the `CrittersRelation` of two teams.
CrittersStatus critters_set_relation(struct CrittersMinds *minds, uint8_t a, uint8_t b, uint32_t relation);

// Why this thread's latest failure happened. The text lasts until its next.
const char *critters_error_message(void);

// Lends the events of the last tick.
CrittersStatus critters_events(struct CrittersMinds *minds, const struct CrittersEvent **first, uint32_t *count);

// Lends what each creature wants, as of the last tick. Actors are left out.
CrittersStatus critters_intents(struct CrittersMinds *minds, const struct CrittersIntent **first, uint32_t *count);

// Makes minds from the text of a `Bestiary(...)` that includes no file. They tick from 5 to 1,000 times a second.
CrittersStatus critters_minds_new(const char *bestiary, uint64_t seed, uint32_t tick_rate, struct CrittersMinds **made);

// Frees minds, and all that they have lent. Null is passed over.
void critters_minds_free(struct CrittersMinds *minds);

// Swaps the species and behaviours, as a hot reload does.
CrittersStatus critters_set_bestiary(struct CrittersMinds *minds, const char *bestiary);

// Lets every creature think once.
CrittersStatus critters_tick(struct CrittersMinds *minds, const struct CrittersTerrain *terrain);

// A hash of the whole state, which is the same for the same calls on any platform and from any language.
CrittersStatus critters_hash(const struct CrittersMinds *minds, uint64_t *hash);

// Lends the bytes of a save. It holds the bestiary and keeps every id, and leaves the terrain to the game.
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

// Orders them to follow a body, and fight what comes near it.
CrittersStatus critters_order_escort(struct CrittersMinds *minds,
                                     struct CrittersGroup group,
                                     uint64_t ward,
                                     uint64_t *order);

// Orders the nearest to pick an item up.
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

// Starts steps that have no members: a director.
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

// Shows hazards to the next tick. If one is refused, those before it are shown.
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

// Reads one.
CrittersStatus critters_fact(const struct CrittersMinds *minds, uint64_t owner, const char *name, float *value);

// Lends the goal icons of one team's creatures, or with `reveal` of all; the named places; and the overlays about a
// `subject`, unless that is `CRITTERS_NOBODY`.
CrittersStatus critters_shapes(struct CrittersMinds *minds,
                               const struct CrittersTerrain *terrain,
                               uint8_t team,
                               bool reveal,
                               uint64_t subject,
                               const struct CrittersShape **first,
                               uint32_t *count);

// Lends the lines that trace the icon of a goal kind.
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

// Frees a terrain. Null is passed over.
void critters_terrain_free(struct CrittersTerrain *terrain);

// Says that the next tick gets another terrain than the last, so that creatures check their routes.
CrittersStatus critters_report_new_terrain(struct CrittersMinds *minds);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus
