// The safe interface of Critters. This file is generated.

using System;
using System.Collections.Generic;

namespace Critters
{
    /// <summary>The state of one of a body's abilities.</summary>
    public unsafe partial struct Ability
    {
        /// <summary>The ability's name.</summary>
        public string Name;
        /// <summary>Seconds until it is ready, which is infinite if it has run out for good.</summary>
        public float ReadyIn;
        /// <summary>Its charges, or -1 if its uses are not counted.</summary>
        public int Charges;
        internal static Ability Raise(CrittersAbility it) => new Ability { Name = Texts.Read(it.@name), ReadyIn = it.@ready_in, Charges = it.@charges };
        internal CrittersAbility Lower(ref Scratch scratch) {  return new CrittersAbility { @name = scratch.Text(Name), @ready_in = ReadyIn, @charges = Charges }; }
    }

    /// <summary>How the game lays out its space. Files and the text of steps are always in metres, with the height last.</summary>
    public unsafe partial struct Axes
    {
        /// <summary>How many of the game's units make a metre, which is the width of a grid's cell.</summary>
        public float UnitsPerMetre;
        /// <summary>Whether z is up, and a grid's rows follow each other along y. If not, y is up.</summary>
        public bool ZUp;
        /// <summary>Whether the axes are left-handed.</summary>
        public bool LeftHanded;
        /// <summary>Whether the corners of a triangle run clockwise, as seen from its front.</summary>
        public bool Clockwise;
        internal static Axes Raise(CrittersAxes it) => new Axes { UnitsPerMetre = it.@units_per_metre, ZUp = it.@z_up, LeftHanded = it.@left_handed, Clockwise = it.@clockwise };
        internal CrittersAxes Lower(ref Scratch scratch) {  return new CrittersAxes { @units_per_metre = UnitsPerMetre, @z_up = ZUp, @left_handed = LeftHanded, @clockwise = Clockwise }; }
    }

    /// <summary>A point, a velocity or a direction, in the game's axes and unit. A direction that the library gives has the length 1.</summary>
    public unsafe partial struct Vec3
    {
        /// <summary>The horizontal axis along a grid's rows.</summary>
        public float X;
        /// <summary>The height, unless z is up.</summary>
        public float Y;
        /// <summary>The other horizontal axis, unless it is up.</summary>
        public float Z;
        internal static Vec3 Raise(CrittersVec3 it) => new Vec3 { X = it.@x, Y = it.@y, Z = it.@z };
        internal CrittersVec3 Lower(ref Scratch scratch) {  return new CrittersVec3 { @x = X, @y = Y, @z = Z }; }
    }

    /// <summary>A point that may be missing.</summary>
    public unsafe partial struct Spot
    {
        /// <summary>The point, if there is one.</summary>
        public Vec3 At;
        /// <summary>Whether there is a point.</summary>
        public bool Exists;
        internal static Spot Raise(CrittersSpot it) => new Spot { At = Critters.Vec3.Raise(it.@at), Exists = it.@exists };
        internal CrittersSpot Lower(ref Scratch scratch) {  return new CrittersSpot { @at = At.Lower(ref scratch), @exists = Exists }; }
    }

    /// <summary>The game's report on the current state of a body. Zero is the usual value of every field after `health`.</summary>
    public unsafe partial struct Body
    {
        /// <summary>The id of the creature or actor.</summary>
        public ulong Id;
        /// <summary>Where the body's feet are.</summary>
        public Vec3 Position;
        /// <summary>The body's health, in the units of its species' `health`.</summary>
        public float Health;
        /// <summary>The direction in which an actor points its weapon.</summary>
        public Vec3 Aim;
        /// <summary>How well the body is hidden, from 0, in plain view, to 1, unseen.</summary>
        public float Cloak;
        /// <summary>The factor on the body's speed while it is `boosted`.</summary>
        public float Boost;
        /// <summary>Whether the body has a boost, so that `boost` applies.</summary>
        public bool Boosted;
        /// <summary>Whether the body carries an item.</summary>
        public bool Carrying;
        /// <summary>Whether the body is stunned, and can do nothing.</summary>
        public bool Stunned;
        /// <summary>Whether the body is disarmed, and can harm nobody.</summary>
        public bool Disarmed;
        /// <summary>The share of its speed that the body has lost: 0 for none, 0.5 for a slow, and 1 for a root.</summary>
        public float Slow;
        internal static Body Raise(CrittersBody it) => new Body { Id = it.@id, Position = Critters.Vec3.Raise(it.@position), Health = it.@health, Aim = Critters.Vec3.Raise(it.@aim), Cloak = it.@cloak, Boost = it.@boost, Boosted = it.@boosted, Carrying = it.@carrying, Stunned = it.@stunned, Disarmed = it.@disarmed, Slow = it.@slow };
        internal CrittersBody Lower(ref Scratch scratch) {  return new CrittersBody { @id = Id, @position = Position.Lower(ref scratch), @health = Health, @aim = Aim.Lower(ref scratch), @cloak = Cloak, @boost = Boost, @boosted = Boosted, @carrying = Carrying, @stunned = Stunned, @disarmed = Disarmed, @slow = Slow }; }
    }

    /// <summary>Where a body is, for a game whose health and statuses the rules keep.</summary>
    public unsafe partial struct Motion
    {
        /// <summary>The id of the creature or actor.</summary>
        public ulong Id;
        /// <summary>Where the body's feet are.</summary>
        public Vec3 Position;
        /// <summary>The body's velocity, if `has_velocity` is set.</summary>
        public Vec3 Velocity;
        /// <summary>The direction in which an actor points its weapon.</summary>
        public Vec3 Aim;
        /// <summary>How tall the body is, as when it crouches, or 0 for no change.</summary>
        public float Height;
        /// <summary>Whether `velocity` applies. If not, that is worked out from the change of position.</summary>
        public bool HasVelocity;
        internal static Motion Raise(CrittersMotion it) => new Motion { Id = it.@id, Position = Critters.Vec3.Raise(it.@position), Velocity = Critters.Vec3.Raise(it.@velocity), Aim = Critters.Vec3.Raise(it.@aim), Height = it.@height, HasVelocity = it.@has_velocity };
        internal CrittersMotion Lower(ref Scratch scratch) {  return new CrittersMotion { @id = Id, @position = Position.Lower(ref scratch), @velocity = Velocity.Lower(ref scratch), @aim = Aim.Lower(ref scratch), @height = Height, @has_velocity = HasVelocity }; }
    }

    /// <summary>What the minds know of a body.</summary>
    public unsafe partial struct BodyInfo
    {
        /// <summary>The name of the body's species.</summary>
        public string Species;
        /// <summary>The name of the body's squad, or an empty text.</summary>
        public string Squad;
        /// <summary>A short name to show to people, such as `wolf 3`.</summary>
        public string Label;
        /// <summary>Where the body's feet are.</summary>
        public Vec3 Position;
        /// <summary>The body's health.</summary>
        public float Health;
        /// <summary>The factor on the body's speed, which a player's controller should apply.</summary>
        public float SpeedFactor;
        /// <summary>How high a flyer is above its ground.</summary>
        public float Altitude;
        /// <summary>The body's team.</summary>
        public byte Team;
        /// <summary>Whether the body can do nothing.</summary>
        public bool IsStunned;
        /// <summary>Whether a status hides the body.</summary>
        public bool IsHidden;
        /// <summary>Whether the body stands still for a windup.</summary>
        public bool IsWindingUp;
        internal static BodyInfo Raise(CrittersBodyInfo it) => new BodyInfo { Species = Texts.Read(it.@species), Squad = Texts.Read(it.@squad), Label = Texts.Read(it.@label), Position = Critters.Vec3.Raise(it.@position), Health = it.@health, SpeedFactor = it.@speed_factor, Altitude = it.@altitude, Team = it.@team, IsStunned = it.@is_stunned, IsHidden = it.@is_hidden, IsWindingUp = it.@is_winding_up };
        internal CrittersBodyInfo Lower(ref Scratch scratch) {  return new CrittersBodyInfo { @species = scratch.Text(Species), @squad = scratch.Text(Squad), @label = scratch.Text(Label), @position = Position.Lower(ref scratch), @health = Health, @speed_factor = SpeedFactor, @altitude = Altitude, @team = Team, @is_stunned = IsStunned, @is_hidden = IsHidden, @is_winding_up = IsWindingUp }; }
    }

    /// <summary>An upright box.</summary>
    public unsafe partial struct Box
    {
        /// <summary>One corner.</summary>
        public Vec3 Corner;
        /// <summary>The opposite corner, before the box is turned.</summary>
        public Vec3 Opposite;
        /// <summary>The turn about its middle, from the x axis toward the other horizontal one.</summary>
        public float Degrees;
        /// <summary>Whether it is on every floor, whatever its heights. On a grid it always is.</summary>
        public bool EveryFloor;
        internal static Box Raise(CrittersBox it) => new Box { Corner = Critters.Vec3.Raise(it.@corner), Opposite = Critters.Vec3.Raise(it.@opposite), Degrees = it.@degrees, EveryFloor = it.@every_floor };
        internal CrittersBox Lower(ref Scratch scratch) {  return new CrittersBox { @corner = Corner.Lower(ref scratch), @opposite = Opposite.Lower(ref scratch), @degrees = Degrees, @every_floor = EveryFloor }; }
    }

    /// <summary>The obstacle of a body whose species is `solid`.</summary>
    public unsafe partial struct Building
    {
        /// <summary>The body.</summary>
        public ulong Id;
        /// <summary>The box that it fills.</summary>
        public Box Bounds;
        internal static Building Raise(CrittersBuilding it) => new Building { Id = it.@id, Bounds = Critters.Box.Raise(it.@bounds) };
        internal CrittersBuilding Lower(ref Scratch scratch) {  return new CrittersBuilding { @id = Id, @bounds = Bounds.Lower(ref scratch) }; }
    }

    /// <summary>Something that happened on a tick. An id that does not apply is `CRITTERS_NOBODY`, and such a text is empty.</summary>
    public unsafe partial struct MindEvent
    {
        /// <summary>The creature that the event is about.</summary>
        public ulong Id;
        /// <summary>The other body in the event, such as a target or an enemy.</summary>
        public ulong Other;
        /// <summary>The number of an order.</summary>
        public ulong Order;
        /// <summary>A name or a message, whose meaning depends on `kind`.</summary>
        public string Text;
        /// <summary>The kind of event, which says which other fields are set.</summary>
        public CrittersEventKind Kind;
        /// <summary>How many members to add, for `SpawnAsked`, or the reason of a `GoalChanged`.</summary>
        public uint Count;
        /// <summary>The place of the event, if `has_place` is set.</summary>
        public Vec3 At;
        /// <summary>Whether `at` holds a place.</summary>
        public bool HasPlace;
        internal static MindEvent Raise(CrittersEvent it) => new MindEvent { Id = it.@id, Other = it.@other, Order = it.@order, Text = Texts.Read(it.@text), Kind = it.@kind, Count = it.@count, At = Critters.Vec3.Raise(it.@at), HasPlace = it.@has_place };
        internal CrittersEvent Lower(ref Scratch scratch) {  return new CrittersEvent { @id = Id, @other = Other, @order = Order, @text = scratch.Text(Text), @kind = Kind, @count = Count, @at = At.Lower(ref scratch), @has_place = HasPlace }; }
    }

    /// <summary>The state of mind of one creature.</summary>
    public unsafe partial struct Explanation
    {
        /// <summary>What it is doing, in words.</summary>
        public string Doing;
        /// <summary>For how long and why, in words.</summary>
        public string Because;
        /// <summary>The kind of its last goal, or an empty text.</summary>
        public string PreviousGoal;
        /// <summary>Its stance, such as `Defensive`.</summary>
        public string Stance;
        /// <summary>The tick on which its goal last changed.</summary>
        public uint SwitchedOn;
        /// <summary>How suspicious it is, from 0 to 1.</summary>
        public float Suspicion;
        /// <summary>The place where it belongs.</summary>
        public Vec3 Post;
        /// <summary>The nearest point that its leash is tied to.</summary>
        public Spot LeashAnchor;
        /// <summary>The leash's length.</summary>
        public float Leash;
        internal static Explanation Raise(CrittersExplanation it) => new Explanation { Doing = Texts.Read(it.@doing), Because = Texts.Read(it.@because), PreviousGoal = Texts.Read(it.@previous_goal), Stance = Texts.Read(it.@stance), SwitchedOn = it.@switched_on, Suspicion = it.@suspicion, Post = Critters.Vec3.Raise(it.@post), LeashAnchor = Critters.Spot.Raise(it.@leash_anchor), Leash = it.@leash };
        internal CrittersExplanation Lower(ref Scratch scratch) {  return new CrittersExplanation { @doing = scratch.Text(Doing), @because = scratch.Text(Because), @previous_goal = scratch.Text(PreviousGoal), @stance = scratch.Text(Stance), @switched_on = SwitchedOn, @suspicion = Suspicion, @post = Post.Lower(ref scratch), @leash_anchor = LeashAnchor.Lower(ref scratch), @leash = Leash }; }
    }

    /// <summary>One of a creature's goals or abilities, with its score.</summary>
    public unsafe partial struct Score
    {
        /// <summary>The body or item that it is about.</summary>
        public ulong Target;
        /// <summary>The goal's kind, or the ability's name.</summary>
        public string Name;
        /// <summary>The factors of the score in words, or why the ability cannot be used.</summary>
        public string Detail;
        /// <summary>The score.</summary>
        public float Value;
        /// <summary>Whether it is the goal that is pursued.</summary>
        public bool IsTop;
        /// <summary>Whether it is an ability.</summary>
        public bool IsAbility;
        internal static Score Raise(CrittersScore it) => new Score { Target = it.@target, Name = Texts.Read(it.@name), Detail = Texts.Read(it.@detail), Value = it.@value, IsTop = it.@is_top, IsAbility = it.@is_ability };
        internal CrittersScore Lower(ref Scratch scratch) {  return new CrittersScore { @target = Target, @name = scratch.Text(Name), @detail = scratch.Text(Detail), @value = Value, @is_top = IsTop, @is_ability = IsAbility }; }
    }

    /// <summary>A step of a creature's order that is under way.</summary>
    public unsafe partial struct Step
    {
        /// <summary>The step's name.</summary>
        public string Label;
        /// <summary>How far it has come, and the terms of its condition, in words.</summary>
        public string State;
        /// <summary>The file in which it is written, or an empty text.</summary>
        public string File;
        /// <summary>The line on which it is written.</summary>
        public uint Line;
        internal static Step Raise(CrittersStep it) => new Step { Label = Texts.Read(it.@label), State = Texts.Read(it.@state), File = Texts.Read(it.@file), Line = it.@line };
        internal CrittersStep Lower(ref Scratch scratch) {  return new CrittersStep { @label = scratch.Text(Label), @state = scratch.Text(State), @file = scratch.Text(File), @line = Line }; }
    }

    /// <summary>An enemy that a creature has in mind.</summary>
    public unsafe partial struct KnownEnemy
    {
        /// <summary>The enemy.</summary>
        public ulong Id;
        /// <summary>Where it was last known to be.</summary>
        public Vec3 At;
        /// <summary>Seconds since then.</summary>
        public float Age;
        /// <summary>Whether it is in sight.</summary>
        public bool Visible;
        internal static KnownEnemy Raise(CrittersKnownEnemy it) => new KnownEnemy { Id = it.@id, At = Critters.Vec3.Raise(it.@at), Age = it.@age, Visible = it.@visible };
        internal CrittersKnownEnemy Lower(ref Scratch scratch) {  return new CrittersKnownEnemy { @id = Id, @at = At.Lower(ref scratch), @age = Age, @visible = Visible }; }
    }

    /// <summary>How well a team's creatures fight. Both factors are 1 at first.</summary>
    public unsafe partial struct Difficulty
    {
        /// <summary>The factor on how well they aim.</summary>
        public float Accuracy;
        /// <summary>The factor on how long they take to react.</summary>
        public float ReactionTime;
        internal static Difficulty Raise(CrittersDifficulty it) => new Difficulty { Accuracy = it.@accuracy, ReactionTime = it.@reaction_time };
        internal CrittersDifficulty Lower(ref Scratch scratch) {  return new CrittersDifficulty { @accuracy = Accuracy, @reaction_time = ReactionTime }; }
    }

    /// <summary>What a creature wants its body to do. An id that does not apply is `CRITTERS_NOBODY`.</summary>
    public unsafe partial struct Intent
    {
        /// <summary>The creature.</summary>
        public ulong Id;
        /// <summary>The body or item that the creature's top goal is about.</summary>
        public ulong Target;
        /// <summary>The enemy that the creature wants to shoot, until the game reports the shot.</summary>
        public ulong FireAt;
        /// <summary>The item to pick up.</summary>
        public ulong PickUp;
        /// <summary>The body to use the `ability` on.</summary>
        public ulong AbilityTarget;
        /// <summary>The name of the ability to use, until the game reports the use; or null.</summary>
        public string Ability;
        /// <summary>The kind of the creature's top goal, such as `idle`, `move` or `attack`.</summary>
        public string Goal;
        /// <summary>The velocity that the creature wants, in units a second. It already keeps clear of walls and neighbours. Only a flyer's has an upward part.</summary>
        public Vec3 Velocity;
        /// <summary>The direction in which the creature looks and shoots.</summary>
        public Vec3 Facing;
        /// <summary>A facing to animate from, which does not follow each leg of the zig-zag.</summary>
        public Vec3 SteadyFacing;
        /// <summary>Where to use the `ability`.</summary>
        public Vec3 AbilityAt;
        /// <summary>The far end of the link that the creature is on.</summary>
        public Vec3 LinkEnd;
        /// <summary>Whether the creature is on a link. The game moves it to `link_end`, and then calls `critters_end_link`.</summary>
        public bool TakesLink;
        /// <summary>Whether the creature wants to put down what it carries.</summary>
        public bool Drops;
        internal static Intent Raise(CrittersIntent it) => new Intent { Id = it.@id, Target = it.@target, FireAt = it.@fire_at, PickUp = it.@pick_up, AbilityTarget = it.@ability_target, Ability = Texts.Read(it.@ability), Goal = Texts.Read(it.@goal), Velocity = Critters.Vec3.Raise(it.@velocity), Facing = Critters.Vec3.Raise(it.@facing), SteadyFacing = Critters.Vec3.Raise(it.@steady_facing), AbilityAt = Critters.Vec3.Raise(it.@ability_at), LinkEnd = Critters.Vec3.Raise(it.@link_end), TakesLink = it.@takes_link, Drops = it.@drops };
        internal CrittersIntent Lower(ref Scratch scratch) {  return new CrittersIntent { @id = Id, @target = Target, @fire_at = FireAt, @pick_up = PickUp, @ability_target = AbilityTarget, @ability = scratch.Text(Ability), @goal = scratch.Text(Goal), @velocity = Velocity.Lower(ref scratch), @facing = Facing.Lower(ref scratch), @steady_facing = SteadyFacing.Lower(ref scratch), @ability_at = AbilityAt.Lower(ref scratch), @link_end = LinkEnd.Lower(ref scratch), @takes_link = TakesLink, @drops = Drops }; }
    }

    /// <summary>The parts of an intent that few games need.</summary>
    public unsafe partial struct IntentDetails
    {
        /// <summary>The body or item that the top goal is acting on.</summary>
        public ulong ActsOn;
        /// <summary>The kind of the link that the creature is on, or an empty text.</summary>
        public string LinkKind;
        /// <summary>How long that link takes the creature.</summary>
        public float LinkSeconds;
        /// <summary>Where the top goal is acting.</summary>
        public Spot ActsAt;
        /// <summary>Where to point the shot or the ability, with its lead, lag and scatter.</summary>
        public Spot AimPoint;
        /// <summary>The ground that the ability covers if it starts now. Its `reach` is 0 if it has no shape.</summary>
        public Region Region;
        internal static IntentDetails Raise(CrittersIntentDetails it) => new IntentDetails { ActsOn = it.@acts_on, LinkKind = Texts.Read(it.@link_kind), LinkSeconds = it.@link_seconds, ActsAt = Critters.Spot.Raise(it.@acts_at), AimPoint = Critters.Spot.Raise(it.@aim_point), Region = Critters.Region.Raise(it.@region) };
        internal CrittersIntentDetails Lower(ref Scratch scratch) {  return new CrittersIntentDetails { @acts_on = ActsOn, @link_kind = scratch.Text(LinkKind), @link_seconds = LinkSeconds, @acts_at = ActsAt.Lower(ref scratch), @aim_point = AimPoint.Lower(ref scratch), @region = Region.Lower(ref scratch) }; }
    }

    /// <summary>An enemy that a team sees, or knew of once.</summary>
    public unsafe partial struct Sighting
    {
        /// <summary>The enemy.</summary>
        public ulong Id;
        /// <summary>Where it is, or was last known to be.</summary>
        public Vec3 At;
        /// <summary>The tick on which it was last seen, heard or felt.</summary>
        public uint Tick;
        /// <summary>The enemy's team.</summary>
        public byte Team;
        /// <summary>Whether the team sees it now.</summary>
        public bool IsInView;
        internal static Sighting Raise(CrittersSighting it) => new Sighting { Id = it.@id, At = Critters.Vec3.Raise(it.@at), Tick = it.@tick, Team = it.@team, IsInView = it.@is_in_view };
        internal CrittersSighting Lower(ref Scratch scratch) {  return new CrittersSighting { @id = Id, @at = At.Lower(ref scratch), @tick = Tick, @team = Team, @is_in_view = IsInView }; }
    }

    /// <summary>A circle of ground that routes should keep out of.</summary>
    public unsafe partial struct Danger
    {
        /// <summary>The circle's centre.</summary>
        public Vec3 At;
        /// <summary>The circle's radius.</summary>
        public float Radius;
        /// <summary>The metres of detour that one metre through it is worth.</summary>
        public float Cost;
        internal static Danger Raise(CrittersDanger it) => new Danger { At = Critters.Vec3.Raise(it.@at), Radius = it.@radius, Cost = it.@cost };
        internal CrittersDanger Lower(ref Scratch scratch) {  return new CrittersDanger { @at = At.Lower(ref scratch), @radius = Radius, @cost = Cost }; }
    }

    /// <summary>A name, with a number whose meaning the function gives.</summary>
    public unsafe partial struct Named
    {
        /// <summary>The name.</summary>
        public string Name;
        /// <summary>The number.</summary>
        public float Value;
        internal static Named Raise(CrittersNamed it) => new Named { Name = Texts.Read(it.@name), Value = it.@value };
        internal CrittersNamed Lower(ref Scratch scratch) {  return new CrittersNamed { @name = scratch.Text(Name), @value = Value }; }
    }

    /// <summary>One point of a named place or route.</summary>
    public unsafe partial struct Place
    {
        /// <summary>The name of the place. The points of a route follow each other.</summary>
        public string Name;
        /// <summary>The point.</summary>
        public Vec3 At;
        internal static Place Raise(CrittersPlace it) => new Place { Name = Texts.Read(it.@name), At = Critters.Vec3.Raise(it.@at) };
        internal CrittersPlace Lower(ref Scratch scratch) {  return new CrittersPlace { @name = scratch.Text(Name), @at = At.Lower(ref scratch) }; }
    }

    /// <summary>An `Action` step that waits for `critters_answer`.</summary>
    public unsafe partial struct PendingAction
    {
        /// <summary>The creature.</summary>
        public ulong Id;
        /// <summary>The action's name.</summary>
        public string Name;
        /// <summary>Seconds since it was asked for.</summary>
        public float Elapsed;
        /// <summary>The step's `place`.</summary>
        public Spot Place;
        internal static PendingAction Raise(CrittersAction it) => new PendingAction { Id = it.@id, Name = Texts.Read(it.@name), Elapsed = it.@elapsed, Place = Critters.Spot.Raise(it.@place) };
        internal CrittersAction Lower(ref Scratch scratch) {  return new CrittersAction { @id = Id, @name = scratch.Text(Name), @elapsed = Elapsed, @place = Place.Lower(ref scratch) }; }
    }

    /// <summary>A step that has started or failed, or a rule that has fired.</summary>
    public unsafe partial struct StepReport
    {
        /// <summary>A member of the group that runs it.</summary>
        public ulong Member;
        /// <summary>The file in which it is written.</summary>
        public string File;
        /// <summary>Why the step has failed, or an empty text.</summary>
        public string Failure;
        /// <summary>The line on which it is written.</summary>
        public uint Line;
        /// <summary>Whether it is a rule.</summary>
        public bool IsARule;
        internal static StepReport Raise(CrittersStepReport it) => new StepReport { Member = it.@member, File = Texts.Read(it.@file), Failure = Texts.Read(it.@failure), Line = it.@line, IsARule = it.@is_a_rule };
        internal CrittersStepReport Lower(ref Scratch scratch) {  return new CrittersStepReport { @member = Member, @file = scratch.Text(File), @failure = scratch.Text(Failure), @line = Line, @is_a_rule = IsARule }; }
    }

    /// <summary>The creatures that get an order. Each function that takes a group gives the order's number, which also appears in the event that ends the order.</summary>
    public unsafe partial struct Group
    {
        /// <summary>The ids of the creatures.</summary>
        public IReadOnlyList<ulong> Ids;
        /// <summary>Whether the order is queued after those that the creatures have. If not, it replaces them.</summary>
        public bool Queued;
        internal static Group Raise(CrittersGroup it) => new Group { Queued = it.@queued };
        internal CrittersGroup Lower(ref Scratch scratch) { var ids_ = (ulong*)scratch.Take(sizeof(ulong), Ids.Count); for (int n = 0; n < Ids.Count; n++) ids_[n] = Ids[n]; return new CrittersGroup { @ids = ids_, @count = (uint)Ids.Count, @queued = Queued }; }
    }

    /// <summary>Something that the rules have made happen.</summary>
    public unsafe partial struct Outcome
    {
        /// <summary>The body that it happened to.</summary>
        public ulong Id;
        /// <summary>The body that did it, which may be dead by now.</summary>
        public ulong By;
        /// <summary>A name, whose meaning depends on `kind`.</summary>
        public string Text;
        /// <summary>An item's effect, in RON.</summary>
        public string Detail;
        /// <summary>The kind of outcome, which says which other fields are set.</summary>
        public CrittersOutcomeKind Kind;
        /// <summary>Health or seconds.</summary>
        public float Amount;
        /// <summary>Where it happened.</summary>
        public Vec3 At;
        /// <summary>Where it was aimed.</summary>
        public Spot To;
        /// <summary>The ground that a burst covered.</summary>
        public Region Region;
        /// <summary>The team of a dead body, or of the user of a burst.</summary>
        public byte Team;
        /// <summary>Whether a burst affected the team's enemies. If not, it affected its friends.</summary>
        public bool IsHarmful;
        internal static Outcome Raise(CrittersOutcome it) => new Outcome { Id = it.@id, By = it.@by, Text = Texts.Read(it.@text), Detail = Texts.Read(it.@detail), Kind = it.@kind, Amount = it.@amount, At = Critters.Vec3.Raise(it.@at), To = Critters.Spot.Raise(it.@to), Region = Critters.Region.Raise(it.@region), Team = it.@team, IsHarmful = it.@is_harmful };
        internal CrittersOutcome Lower(ref Scratch scratch) {  return new CrittersOutcome { @id = Id, @by = By, @text = scratch.Text(Text), @detail = scratch.Text(Detail), @kind = Kind, @amount = Amount, @at = At.Lower(ref scratch), @to = To.Lower(ref scratch), @region = Region.Lower(ref scratch), @team = Team, @is_harmful = IsHarmful }; }
    }

    /// <summary>A body's move or a line of sight, which a terrain is asked about.</summary>
    public unsafe partial struct Question
    {
        /// <summary>The body that is looked at, which must not block the line.</summary>
        public ulong Target;
        /// <summary>Where the move starts, at the feet, or the line, at the eyes.</summary>
        public Vec3 Start;
        /// <summary>Where it ends.</summary>
        public Vec3 End;
        /// <summary>The radius that the body needs.</summary>
        public float Radius;
        /// <summary>The body's height.</summary>
        public float Height;
        /// <summary>The highest step that the body takes.</summary>
        public float Climb;
        /// <summary>A spot where the body got stuck among others, which a route should go round if it can.</summary>
        public Spot Jam;
        /// <summary>Whether the end has no height of its own, so that any floor will do.</summary>
        public bool AnyFloor;
        /// <summary>Whether the species flies.</summary>
        public bool Flies;
        internal static Question Raise(CrittersQuestion it) => new Question { Target = it.@target, Start = Critters.Vec3.Raise(it.@start), End = Critters.Vec3.Raise(it.@end), Radius = it.@radius, Height = it.@height, Climb = it.@climb, Jam = Critters.Spot.Raise(it.@jam), AnyFloor = it.@any_floor, Flies = it.@flies };
        internal CrittersQuestion Lower(ref Scratch scratch) {  return new CrittersQuestion { @target = Target, @start = Start.Lower(ref scratch), @end = End.Lower(ref scratch), @radius = Radius, @height = Height, @climb = Climb, @jam = Jam.Lower(ref scratch), @any_floor = AnyFloor, @flies = Flies }; }
    }

    /// <summary>A corner of a route, or of a navmesh's polygon.</summary>
    public unsafe partial struct Corner
    {
        /// <summary>The kind of the link from the corner to the next, or an empty text.</summary>
        public string Link;
        /// <summary>The corner.</summary>
        public Vec3 At;
        /// <summary>Whether a route or a polygon starts with it.</summary>
        public bool IsFirst;
        internal static Corner Raise(CrittersCorner it) => new Corner { Link = Texts.Read(it.@link), At = Critters.Vec3.Raise(it.@at), IsFirst = it.@is_first };
        internal CrittersCorner Lower(ref Scratch scratch) {  return new CrittersCorner { @link = scratch.Text(Link), @at = At.Lower(ref scratch), @is_first = IsFirst }; }
    }

    /// <summary>What a projectile strikes first on one tick's way.</summary>
    public unsafe partial struct Strike
    {
        /// <summary>The body that it strikes, or nobody for a wall.</summary>
        public ulong Id;
        /// <summary>The share of the way at which it does, from 0 to 1. A negative one means that it strikes nothing.</summary>
        public float Share;
        internal static Strike Raise(CrittersStrike it) => new Strike { Id = it.@id, Share = it.@share };
        internal CrittersStrike Lower(ref Scratch scratch) {  return new CrittersStrike { @id = Id, @share = Share }; }
    }

    /// <summary>A piece of ground that an ability covers.</summary>
    public unsafe partial struct Region
    {
        /// <summary>A `CrittersShapeKind`.</summary>
        public CrittersShapeKind ShapeKind;
        /// <summary>A circle's centre, or where a cone or a line starts.</summary>
        public Vec3 Origin;
        /// <summary>The way that a cone or a line points.</summary>
        public Vec3 Direction;
        /// <summary>How far it reaches from its origin.</summary>
        public float Reach;
        /// <summary>A cone's angle or a line's width.</summary>
        public float Spread;
        internal static Region Raise(CrittersRegion it) => new Region { ShapeKind = (CrittersShapeKind)it.@shape_kind, Origin = Critters.Vec3.Raise(it.@origin), Direction = Critters.Vec3.Raise(it.@direction), Reach = it.@reach, Spread = it.@spread };
        internal CrittersRegion Lower(ref Scratch scratch) {  return new CrittersRegion { @shape_kind = (uint)ShapeKind, @origin = Origin.Lower(ref scratch), @direction = Direction.Lower(ref scratch), @reach = Reach, @spread = Spread }; }
    }

    /// <summary>Something to step out of the way of, such as a bolt, a grenade or a fire.</summary>
    public unsafe partial struct Hazard
    {
        /// <summary>Where the hazard is.</summary>
        public Vec3 Position;
        /// <summary>The hazard's velocity, in units a second.</summary>
        public Vec3 Velocity;
        /// <summary>The radius within which the hazard does harm.</summary>
        public float Radius;
        /// <summary>Seconds since the hazard appeared.</summary>
        public float Age;
        /// <summary>Seconds until the hazard ends.</summary>
        public float Left;
        /// <summary>If `spares_team` is set, the hazard harms only the enemies of this team.</summary>
        public byte Team;
        /// <summary>Whether `team` applies.</summary>
        public bool SparesTeam;
        /// <summary>Whether the hazard does harm for as long as it lasts, as fire does.</summary>
        public bool Lasting;
        internal static Hazard Raise(CrittersHazard it) => new Hazard { Position = Critters.Vec3.Raise(it.@position), Velocity = Critters.Vec3.Raise(it.@velocity), Radius = it.@radius, Age = it.@age, Left = it.@left, Team = it.@team, SparesTeam = it.@spares_team, Lasting = it.@lasting };
        internal CrittersHazard Lower(ref Scratch scratch) {  return new CrittersHazard { @position = Position.Lower(ref scratch), @velocity = Velocity.Lower(ref scratch), @radius = Radius, @age = Age, @left = Left, @team = Team, @spares_team = SparesTeam, @lasting = Lasting }; }
    }

    /// <summary>A tick's worth of a dash or a knock-back, which a body follows in place of its intent.</summary>
    public unsafe partial struct ForcedStep
    {
        /// <summary>The body.</summary>
        public ulong Id;
        /// <summary>The body's velocity.</summary>
        public Vec3 Velocity;
        /// <summary>Where the body's feet are after this tick, if it leaps.</summary>
        public Spot LeapsTo;
        internal static ForcedStep Raise(CrittersForcedStep it) => new ForcedStep { Id = it.@id, Velocity = Critters.Vec3.Raise(it.@velocity), LeapsTo = Critters.Spot.Raise(it.@leaps_to) };
        internal CrittersForcedStep Lower(ref Scratch scratch) {  return new CrittersForcedStep { @id = Id, @velocity = Velocity.Lower(ref scratch), @leaps_to = LeapsTo.Lower(ref scratch) }; }
    }

    /// <summary>A projectile in flight.</summary>
    public unsafe partial struct Bolt
    {
        /// <summary>The shooter.</summary>
        public ulong By;
        /// <summary>The body that it was aimed at.</summary>
        public ulong Target;
        /// <summary>Where it is.</summary>
        public Vec3 At;
        /// <summary>Its velocity along the ground.</summary>
        public Vec3 Velocity;
        /// <summary>The shooter's team.</summary>
        public byte Team;
        internal static Bolt Raise(CrittersBolt it) => new Bolt { By = it.@by, Target = it.@target, At = Critters.Vec3.Raise(it.@at), Velocity = Critters.Vec3.Raise(it.@velocity), Team = it.@team };
        internal CrittersBolt Lower(ref Scratch scratch) {  return new CrittersBolt { @by = By, @target = Target, @at = At.Lower(ref scratch), @velocity = Velocity.Lower(ref scratch), @team = Team }; }
    }

    /// <summary>Ground that an ability is about to cover, or where its effects linger.</summary>
    public unsafe partial struct Area
    {
        /// <summary>The body that winds up, or nobody for an area that lingers.</summary>
        public ulong By;
        /// <summary>The ability that is wound up, or an empty text.</summary>
        public string Ability;
        /// <summary>The ground.</summary>
        public Region Region;
        /// <summary>Seconds since the windup began.</summary>
        public float Elapsed;
        /// <summary>Seconds until the windup ends.</summary>
        public float Left;
        /// <summary>The user's team.</summary>
        public byte Team;
        /// <summary>Whether it affects the team's enemies.</summary>
        public bool IsHarmful;
        internal static Area Raise(CrittersArea it) => new Area { By = it.@by, Ability = Texts.Read(it.@ability), Region = Critters.Region.Raise(it.@region), Elapsed = it.@elapsed, Left = it.@left, Team = it.@team, IsHarmful = it.@is_harmful };
        internal CrittersArea Lower(ref Scratch scratch) {  return new CrittersArea { @by = By, @ability = scratch.Text(Ability), @region = Region.Lower(ref scratch), @elapsed = Elapsed, @left = Left, @team = Team, @is_harmful = IsHarmful }; }
    }

    /// <summary>A debug shape for the game to draw.</summary>
    public unsafe partial struct Shape
    {
        /// <summary>The goal kind of an icon, or the text of a label.</summary>
        public string Text;
        /// <summary>The kind of shape, which says which other fields are set.</summary>
        public CrittersForm Form;
        /// <summary>Where the shape is, on the ground.</summary>
        public Vec3 At;
        /// <summary>The far end of a line.</summary>
        public Vec3 End;
        /// <summary>The radius of a circle, or the height of an icon or a label above the ground.</summary>
        public float Size;
        /// <summary>The colour as 0xRRGGBBAA, in sRGB.</summary>
        public uint Colour;
        internal static Shape Raise(CrittersShape it) => new Shape { Text = Texts.Read(it.@text), Form = it.@form, At = Critters.Vec3.Raise(it.@at), End = Critters.Vec3.Raise(it.@end), Size = it.@size, Colour = it.@colour };
        internal CrittersShape Lower(ref Scratch scratch) {  return new CrittersShape { @text = scratch.Text(Text), @form = Form, @at = At.Lower(ref scratch), @end = End.Lower(ref scratch), @size = Size, @colour = Colour }; }
    }

    /// <summary>A line of an icon, in a square from -1 to 1, with y down.</summary>
    public unsafe partial struct Stroke
    {
        /// <summary></summary>
        public float X0;
        /// <summary></summary>
        public float Y0;
        /// <summary></summary>
        public float X1;
        /// <summary></summary>
        public float Y1;
        internal static Stroke Raise(CrittersStroke it) => new Stroke { X0 = it.@x0, Y0 = it.@y0, X1 = it.@x1, Y1 = it.@y1 };
        internal CrittersStroke Lower(ref Scratch scratch) {  return new CrittersStroke { @x0 = X0, @y0 = Y0, @x1 = X1, @y1 = Y1 }; }
    }

    /// <summary>One of a body's statuses.</summary>
    public unsafe partial struct BodyStatus
    {
        /// <summary>The body that gave it.</summary>
        public ulong By;
        /// <summary>The status's name.</summary>
        public string Name;
        /// <summary>Seconds until it ends, which is infinite if it lasts until it is removed.</summary>
        public float SecondsLeft;
        /// <summary>The damage that it can still absorb.</summary>
        public float Absorbs;
        internal static BodyStatus Raise(CrittersBodyStatus it) => new BodyStatus { By = it.@by, Name = Texts.Read(it.@name), SecondsLeft = it.@seconds_left, Absorbs = it.@absorbs };
        internal CrittersBodyStatus Lower(ref Scratch scratch) {  return new CrittersBodyStatus { @by = By, @name = scratch.Text(Name), @seconds_left = SecondsLeft, @absorbs = Absorbs }; }
    }

    /// <summary>A jump, a drop or a ladder, for the species that list its kind.</summary>
    public unsafe partial struct Link
    {
        /// <summary>Where the link starts.</summary>
        public Vec3 Start;
        /// <summary>Where the link ends.</summary>
        public Vec3 End;
        /// <summary>The link's kind, which can be any name.</summary>
        public string Kind;
        /// <summary>Whether the link can also be taken from its end to its start.</summary>
        public bool BothWays;
        internal static Link Raise(CrittersLink it) => new Link { Start = Critters.Vec3.Raise(it.@start), End = Critters.Vec3.Raise(it.@end), Kind = Texts.Read(it.@kind), BothWays = it.@both_ways };
        internal CrittersLink Lower(ref Scratch scratch) {  return new CrittersLink { @start = Start.Lower(ref scratch), @end = End.Lower(ref scratch), @kind = scratch.Text(Kind), @both_ways = BothWays }; }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the names of all species, each with its full health.</summary>
        public void Species(List<Named> into)
        {
            var scratch = new Scratch();
            try { CrittersNamed* @first; uint @count; Library.Check(Native.critters_species((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Named.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives a number of the bestiary by its path, such as `species.wolf.weapon.damage`, `species.medic.abilities.mend.effects.0.Heal` or `statuses.poisoned.speed`. Lengths are in metres. True is 1, and false or a value that is left out is 0. This is slow, so ask once.</summary>
        public float BestiaryNumber(string @path)
        {
            var scratch = new Scratch();
            try { float @result; Library.Check(Native.critters_bestiary_number((CrittersMinds*)scratch.Hold(this), scratch.Text(@path), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives any part of a species or a status as JSON, by a path such as `species.wolf` or `species.wolf.abilities`.</summary>
        public string BestiaryJson(string @path)
        {
            var scratch = new Scratch();
            try { byte* @result; Library.Check(Native.critters_bestiary_json((CrittersMinds*)scratch.Hold(this), scratch.Text(@path), &@result)); return Texts.Read(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the state of a body's abilities, in the order of their names.</summary>
        public void Abilities(ulong @id, List<Ability> into)
        {
            var scratch = new Scratch();
            try { CrittersAbility* @first; uint @count; Library.Check(Native.critters_abilities((CrittersMinds*)scratch.Hold(this), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Ability.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the state of one ability of a body, or of its `$weapon` or `$sidearm`.</summary>
        public Ability Ability(ulong @id, string @name)
        {
            var scratch = new Scratch();
            try { CrittersAbility @result; Library.Check(Native.critters_ability((CrittersMinds*)scratch.Hold(this), @id, scratch.Text(@name), &@result)); return Critters.Ability.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives where a body should point an ability, or its `$weapon`, to hit a target now.</summary>
        public Vec3 AimPoint(Ground @terrain, ulong @by, string @ability, ulong @target)
        {
            var scratch = new Scratch();
            try { CrittersVec3 @result; Library.Check(Native.critters_aim_point((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @by, scratch.Text(@ability), @target, &@result)); return Critters.Vec3.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Library
    {
        /// <summary>Says how every point, length and triangle is meant, in and out, for the whole process. Call it once, before anything else. The default is metres, y up, right-handed and anticlockwise.</summary>
        public static void SetAxes(Axes @axes)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_axes(@axes.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Adds a creature at full health, and gives its id.</summary>
        public ulong AddCreature(string @species, byte @team, Vec3 @at)
        {
            var scratch = new Scratch();
            try { ulong @id; Library.Check(Native.critters_add_creature((CrittersMinds*)scratch.Hold(this), scratch.Text(@species), @team, @at.Lower(ref scratch), &@id)); return @id; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Sets whether the AI controls a body. If not, the body is an actor, such as a player, which creatures see and fight.</summary>
        public void SetSteered(ulong @id, bool @steered)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_steered((CrittersMinds*)scratch.Hold(this), @id, @steered));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Adds an item of a `CrittersItemKind`, and gives its id. Scripts refer to items of its sort by `name`.</summary>
        public ulong AddItem(string @name, CrittersItemKind @itemKind, Vec3 @at)
        {
            var scratch = new Scratch();
            try { ulong @id; Library.Check(Native.critters_add_item((CrittersMinds*)scratch.Hold(this), scratch.Text(@name), (uint)@itemKind, @at.Lower(ref scratch), &@id)); return @id; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Says where an item is now, if it has been dropped or pushed.</summary>
        public void MoveItem(ulong @id, Vec3 @to)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_move_item((CrittersMinds*)scratch.Hold(this), @id, @to.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Reports the state of some bodies. Call it before each tick. If one is refused, those before it are still set.</summary>
        public void SetBodies(IReadOnlyList<Body> @bodies)
        {
            var scratch = new Scratch();
            try { var bodies_ = (CrittersBody*)scratch.Take(sizeof(CrittersBody), @bodies.Count); for (int n = 0; n < @bodies.Count; n++) bodies_[n] = @bodies[n].Lower(ref scratch); Library.Check(Native.critters_set_bodies((CrittersMinds*)scratch.Hold(this), bodies_, (uint)@bodies.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Puts a body elsewhere at once, and makes that its post.</summary>
        public void Teleport(ulong @id, Vec3 @to)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_teleport((CrittersMinds*)scratch.Hold(this), @id, @to.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Moves a body to another team.</summary>
        public void SetTeam(ulong @id, byte @team)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_team((CrittersMinds*)scratch.Hold(this), @id, @team));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Removes a body that has died, or an item that has been taken.</summary>
        public void Remove(ulong @id)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_remove((CrittersMinds*)scratch.Hold(this), @id));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Sets the `CrittersRelation` of two teams.</summary>
        public void SetRelation(byte @a, byte @b, CrittersRelation @relation)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_relation((CrittersMinds*)scratch.Hold(this), @a, @b, (uint)@relation));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Reports where some bodies are, and leaves the rest of their state alone.</summary>
        public void MoveBodies(IReadOnlyList<Motion> @motions)
        {
            var scratch = new Scratch();
            try { var motions_ = (CrittersMotion*)scratch.Take(sizeof(CrittersMotion), @motions.Count); for (int n = 0; n < @motions.Count; n++) motions_[n] = @motions[n].Lower(ref scratch); Library.Check(Native.critters_move_bodies((CrittersMinds*)scratch.Hold(this), motions_, (uint)@motions.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives what the minds know of a body.</summary>
        public BodyInfo BodyInfo(ulong @id)
        {
            var scratch = new Scratch();
            try { CrittersBodyInfo @result; Library.Check(Native.critters_body_info((CrittersMinds*)scratch.Hold(this), @id, &@result)); return Critters.BodyInfo.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the ids of all creatures and actors.</summary>
        public void Bodies(List<ulong> into)
        {
            var scratch = new Scratch();
            try { ulong* @first; uint @count; Library.Check(Native.critters_bodies((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the bodies that reached into a circle when the last tick began, on every floor.</summary>
        public void BodiesNear(Vec3 @centre, float @radius, List<ulong> into)
        {
            var scratch = new Scratch();
            try { ulong* @first; uint @count; Library.Check(Native.critters_bodies_near((CrittersMinds*)scratch.Hold(this), @centre.Lower(ref scratch), @radius, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Limits a player's velocity so that it does not run into other bodies. Walls are left to the game.</summary>
        public Vec3 KeepClear(ulong @id, Vec3 @velocity)
        {
            var scratch = new Scratch();
            try { CrittersVec3 @result; Library.Check(Native.critters_keep_clear((CrittersMinds*)scratch.Hold(this), @id, @velocity.Lower(ref scratch), &@result)); return Critters.Vec3.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Turns a creature at once to look along a direction.</summary>
        public void SetFacing(ulong @id, Vec3 @direction)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_facing((CrittersMinds*)scratch.Hold(this), @id, @direction.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Makes a body one of another species, as an upgrade does.</summary>
        public void SetSpecies(ulong @id, string @species)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_species((CrittersMinds*)scratch.Hold(this), @id, scratch.Text(@species)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives how two teams treat each other.</summary>
        public CrittersRelation Relation(byte @a, byte @b)
        {
            var scratch = new Scratch();
            try { CrittersRelation @result; Library.Check(Native.critters_relation((CrittersMinds*)scratch.Hold(this), @a, @b, &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Adds an obstacle, such as a wall or a closed door, or moves the one of this name.</summary>
        public void SetObstacle(string @name, Box @bounds, bool @seeThrough)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_obstacle((CrittersTerrain*)scratch.Hold(this), scratch.Text(@name), @bounds.Lower(ref scratch), @seeThrough));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Removes an obstacle, and gives whether there was one.</summary>
        public bool RemoveObstacle(string @name)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_remove_obstacle((CrittersTerrain*)scratch.Hold(this), scratch.Text(@name), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives the ground in a box a kind, which a species' `speed_on` refers to, or changes the zone of this name.</summary>
        public void SetZone(string @name, string @kind, Box @bounds)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_zone((CrittersTerrain*)scratch.Hold(this), scratch.Text(@name), scratch.Text(@kind), @bounds.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Removes a zone, and gives whether there was one.</summary>
        public bool RemoveZone(string @name)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_remove_zone((CrittersTerrain*)scratch.Hold(this), scratch.Text(@name), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Puts the bodies of `solid` species on a grid or a navmesh. Call it before each tick.</summary>
        public void PlaceBuildings(Minds @minds)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_place_buildings((CrittersTerrain*)scratch.Hold(this), (CrittersMinds*)scratch.Hold(@minds)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the bodies of `solid` species, to put them on the game's own terrain.</summary>
        public void Buildings(List<Building> into)
        {
            var scratch = new Scratch();
            try { CrittersBuilding* @first; uint @count; Library.Check(Native.critters_buildings((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Building.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Adds triangles to a navmesh, such as a part of the world that has streamed in, or replaces the piece of this name.</summary>
        public void SetPiece(string @name, IReadOnlyList<Vec3> @corners)
        {
            var scratch = new Scratch();
            try { var corners_ = (CrittersVec3*)scratch.Take(sizeof(CrittersVec3), @corners.Count); for (int n = 0; n < @corners.Count; n++) corners_[n] = @corners[n].Lower(ref scratch); Library.Check(Native.critters_set_piece((CrittersTerrain*)scratch.Hold(this), scratch.Text(@name), corners_, (uint)@corners.Count / 3));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Takes a piece out of a navmesh.</summary>
        public void RemovePiece(string @name)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_remove_piece((CrittersTerrain*)scratch.Hold(this), scratch.Text(@name)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Opens or closes a door that a level's file has.</summary>
        public void SetDoor(string @name, bool @open)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_door((CrittersTerrain*)scratch.Hold(this), scratch.Text(@name), @open));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the events of the last tick. The library owns the array, which lasts until the next call of this function.</summary>
        public void Events(List<MindEvent> into)
        {
            var scratch = new Scratch();
            try { CrittersEvent* @first; uint @count; Library.Check(Native.critters_events((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.MindEvent.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives what a creature is doing, and why.</summary>
        public Explanation Explain(Ground @terrain, ulong @id)
        {
            var scratch = new Scratch();
            try { CrittersExplanation @result; Library.Check(Native.critters_explain((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @id, &@result)); return Critters.Explanation.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives a creature's goals, the highest score first, and then its abilities.</summary>
        public void ExplainScores(Ground @terrain, ulong @id, List<Score> into)
        {
            var scratch = new Scratch();
            try { CrittersScore* @first; uint @count; Library.Check(Native.critters_explain_scores((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Score.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the steps of a creature's order that are under way, from the outermost inward.</summary>
        public void ExplainScript(Ground @terrain, ulong @id, List<Step> into)
        {
            var scratch = new Scratch();
            try { CrittersStep* @first; uint @count; Library.Check(Native.critters_explain_script((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Step.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the enemies that a creature has in mind.</summary>
        public void ExplainEnemies(Ground @terrain, ulong @id, List<KnownEnemy> into)
        {
            var scratch = new Scratch();
            try { CrittersKnownEnemy* @first; uint @count; Library.Check(Native.critters_explain_enemies((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.KnownEnemy.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the points that a creature has yet to pass.</summary>
        public void ExplainRoute(Ground @terrain, ulong @id, List<Vec3> into)
        {
            var scratch = new Scratch();
            try { CrittersVec3* @first; uint @count; Library.Check(Native.critters_explain_route((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Vec3.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Rates points as a creature's top goal would. Above 0 is better than where it stands. There are no ratings if it has no goal.</summary>
        public void RateGround(Ground @terrain, ulong @id, IReadOnlyList<Vec3> @points, List<float> into)
        {
            var scratch = new Scratch();
            try { var points_ = (CrittersVec3*)scratch.Take(sizeof(CrittersVec3), @points.Count); for (int n = 0; n < @points.Count; n++) points_[n] = @points[n].Lower(ref scratch); float* @first; uint @count; Library.Check(Native.critters_rate_ground((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @id, points_, (uint)@points.Count, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Sets how well a team's creatures fight.</summary>
        public void SetDifficulty(byte @team, Difficulty @difficulty)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_difficulty((CrittersMinds*)scratch.Hold(this), @team, @difficulty.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives how well a team's creatures fight.</summary>
        public Difficulty Difficulty(byte @team)
        {
            var scratch = new Scratch();
            try { CrittersDifficulty @result; Library.Check(Native.critters_difficulty((CrittersMinds*)scratch.Hold(this), @team, &@result)); return Critters.Difficulty.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Sets how many creatures may attack a body at once. With a negative number, its species' `max_attackers` holds again.</summary>
        public void SetMaxAttackers(ulong @id, int @most)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_max_attackers((CrittersMinds*)scratch.Hold(this), @id, @most));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the creatures that have a turn at attacking a body.</summary>
        public void Attackers(ulong @id, List<ulong> into)
        {
            var scratch = new Scratch();
            try { ulong* @first; uint @count; Library.Check(Native.critters_attackers((CrittersMinds*)scratch.Hold(this), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Files
    {
        /// <summary>Makes a reader of files. Without `reads_the_disk` it knows only those that are added, as from an archive.</summary>
        public static Files New(bool @readsTheDisk)
        {
            var scratch = new Scratch();
            try { CrittersFiles* @result; Library.Check(Native.critters_files_new(@readsTheDisk, &@result)); return new Files((IntPtr)@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Files
    {
        /// <summary>Adds a file under a path, or replaces it.</summary>
        public void Add(string @path, IReadOnlyList<byte> @bytes)
        {
            var scratch = new Scratch();
            try { var bytes_ = (byte*)scratch.Take(sizeof(byte), @bytes.Count); for (int n = 0; n < @bytes.Count; n++) bytes_[n] = @bytes[n]; Library.Check(Native.critters_files_add((CrittersFiles*)scratch.Hold(this), scratch.Text(@path), bytes_, (uint)@bytes.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Files
    {
        /// <summary>Gives the warnings of the latest load, as text to show.</summary>
        public string Warnings()
        {
            var scratch = new Scratch();
            try { byte* @result; Library.Check(Native.critters_files_warnings((CrittersFiles*)scratch.Hold(this), &@result)); return Texts.Read(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Files
    {
        /// <summary>Gives the paths that the latest load asked for, a line each, to watch them or to fetch those that were missing.</summary>
        public string Wanted()
        {
            var scratch = new Scratch();
            try { byte* @result; Library.Check(Native.critters_files_wanted((CrittersFiles*)scratch.Hold(this), &@result)); return Texts.Read(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Files
    {
        /// <summary>Loads a bestiary with all that it includes, and gives it to the minds, as a hot reload does.</summary>
        public void LoadBestiary(string @path, Minds @minds)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_load_bestiary((CrittersFiles*)scratch.Hold(this), scratch.Text(@path), (CrittersMinds*)scratch.Hold(@minds)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Files
    {
        /// <summary>Loads a grid from a Moving AI or Tiled map.</summary>
        public Ground LoadMap(string @path)
        {
            var scratch = new Scratch();
            try { CrittersTerrain* @result; Library.Check(Native.critters_load_map((CrittersFiles*)scratch.Hold(this), scratch.Text(@path), &@result)); return new Ground((IntPtr)@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Files
    {
        /// <summary>Loads an OBJ or glTF level, and bakes it for every species of the minds. `scale` is the metres in one of the file's units.</summary>
        public Ground LoadLevel(string @path, bool @zUp, float @scale, Minds @minds)
        {
            var scratch = new Scratch();
            try { CrittersTerrain* @result; Library.Check(Native.critters_load_level((CrittersFiles*)scratch.Hold(this), scratch.Text(@path), @zUp, @scale, (CrittersMinds*)scratch.Hold(@minds), &@result)); return new Ground((IntPtr)@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives what each creature wants, as of the last tick. Actors are left out. The library owns the array, which lasts until the next call of this function.</summary>
        public void Intents(List<Intent> into)
        {
            var scratch = new Scratch();
            try { CrittersIntent* @first; uint @count; Library.Check(Native.critters_intents((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Intent.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives what one creature wants, as of the last tick.</summary>
        public Intent Intent(ulong @id)
        {
            var scratch = new Scratch();
            try { CrittersIntent @result; Library.Check(Native.critters_intent((CrittersMinds*)scratch.Hold(this), @id, &@result)); return Critters.Intent.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the rest of what one creature wants.</summary>
        public IntentDetails IntentDetails(ulong @id)
        {
            var scratch = new Scratch();
            try { CrittersIntentDetails @result; Library.Check(Native.critters_intent_details((CrittersMinds*)scratch.Hold(this), @id, &@result)); return Critters.IntentDetails.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the point at a share, from 0 to 1, of the course of the link that a creature is on. It keeps clear of the level.</summary>
        public Spot LinkPoint(ulong @id, float @share)
        {
            var scratch = new Scratch();
            try { CrittersSpot @result; Library.Check(Native.critters_link_point((CrittersMinds*)scratch.Hold(this), @id, @share, &@result)); return Critters.Spot.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Updates a team's knowledge with what it sees now, and gives every enemy that it knows of. Ten calls a second are plenty.</summary>
        public void Sightings(Ground @terrain, byte @team, List<Sighting> into)
        {
            var scratch = new Scratch();
            try { CrittersSighting* @first; uint @count; Library.Check(Native.critters_sightings((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @team, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Sighting.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Saves a team's sightings, and gives the bytes.</summary>
        public void SaveSightings(byte @team, List<byte> into)
        {
            var scratch = new Scratch();
            try { byte* @first; uint @count; Library.Check(Native.critters_save_sightings((CrittersMinds*)scratch.Hold(this), @team, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives a team the sightings that were saved of it.</summary>
        public void LoadSightings(IReadOnlyList<byte> @bytes)
        {
            var scratch = new Scratch();
            try { var bytes_ = (byte*)scratch.Take(sizeof(byte), @bytes.Count); for (int n = 0; n < @bytes.Count; n++) bytes_[n] = @bytes[n]; Library.Check(Native.critters_load_sightings((CrittersMinds*)scratch.Hold(this), bytes_, (uint)@bytes.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the dangers that a team knows of.</summary>
        public void Dangers(byte @team, List<Danger> into)
        {
            var scratch = new Scratch();
            try { CrittersDanger* @first; uint @count; Library.Check(Native.critters_dangers((CrittersMinds*)scratch.Hold(this), @team, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Danger.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Tells a team of a danger of the game's own, or changes the one of this name.</summary>
        public void SetDanger(byte @team, string @name, Danger @danger)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_danger((CrittersMinds*)scratch.Hold(this), @team, scratch.Text(@name), @danger.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Removes a danger that the game has set, and gives whether there was one.</summary>
        public bool RemoveDanger(byte @team, string @name)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_remove_danger((CrittersMinds*)scratch.Hold(this), @team, scratch.Text(@name), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Makes minds from the text of a `Bestiary(...)`. For one that includes files, go on to `critters_load_bestiary`. They tick from 5 to 1,000 times a second.</summary>
        public static Minds New(string @bestiary, ulong @seed, uint @tickRate)
        {
            var scratch = new Scratch();
            try { CrittersMinds* @made; Library.Check(Native.critters_minds_new(scratch.Text(@bestiary), @seed, @tickRate, &@made)); return new Minds((IntPtr)@made); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Swaps the species and behaviours, as a hot reload does.</summary>
        public void SetBestiary(string @bestiary)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_bestiary((CrittersMinds*)scratch.Hold(this), scratch.Text(@bestiary)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Lets every creature think once.</summary>
        public void Tick(Ground @terrain)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_tick((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>A hash of the whole state, which is the same for the same calls on any platform and from any language.</summary>
        public ulong Hash()
        {
            var scratch = new Scratch();
            try { ulong @hash; Library.Check(Native.critters_hash((CrittersMinds*)scratch.Hold(this), &@hash)); return @hash; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Saves the minds, and gives the bytes, which the library owns. A save holds the bestiary and keeps every id, but does not hold the terrain, the rules or what teams know.</summary>
        public void Save(List<byte> into)
        {
            var scratch = new Scratch();
            try { byte* @first; uint @count; Library.Check(Native.critters_save((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Makes minds from a save.</summary>
        public static Minds Load(IReadOnlyList<byte> @bytes)
        {
            var scratch = new Scratch();
            try { var bytes_ = (byte*)scratch.Take(sizeof(byte), @bytes.Count); for (int n = 0; n < @bytes.Count; n++) bytes_[n] = @bytes[n]; CrittersMinds* @made; Library.Check(Native.critters_load(bytes_, (uint)@bytes.Count, &@made)); return new Minds((IntPtr)@made); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Copies the minds with their rules and what teams know, which is cheap enough for rollback.</summary>
        public Minds Clone()
        {
            var scratch = new Scratch();
            try { CrittersMinds* @result; Library.Check(Native.critters_minds_clone((CrittersMinds*)scratch.Hold(this), &@result)); return new Minds((IntPtr)@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the number of ticks that have been run.</summary>
        public uint Ticks()
        {
            var scratch = new Scratch();
            try { uint @result; Library.Check(Native.critters_ticks((CrittersMinds*)scratch.Hold(this), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the number of ticks in a second.</summary>
        public uint TickRate()
        {
            var scratch = new Scratch();
            try { uint @result; Library.Check(Native.critters_tick_rate((CrittersMinds*)scratch.Hold(this), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Changes the number of ticks in a second, before the first body and the first tick.</summary>
        public void SetTickRate(uint @tickRate)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_tick_rate((CrittersMinds*)scratch.Hold(this), @tickRate));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the work that is spent on routes in one tick.</summary>
        public uint RouteBudget()
        {
            var scratch = new Scratch();
            try { uint @result; Library.Check(Native.critters_route_budget((CrittersMinds*)scratch.Hold(this), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Changes the work that is spent on routes in one tick.</summary>
        public void SetRouteBudget(uint @budget)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_route_budget((CrittersMinds*)scratch.Hold(this), @budget));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Makes room for this many more bodies.</summary>
        public void Reserve(uint @additional)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_reserve((CrittersMinds*)scratch.Hold(this), @additional));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the living members of a squad.</summary>
        public void Squad(string @name, List<ulong> into)
        {
            var scratch = new Scratch();
            try { ulong* @first; uint @count; Library.Check(Native.critters_squad((CrittersMinds*)scratch.Hold(this), scratch.Text(@name), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the points of all named places.</summary>
        public void Places(List<Place> into)
        {
            var scratch = new Scratch();
            try { CrittersPlace* @first; uint @count; Library.Check(Native.critters_places((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Place.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives a body's own facts with their values, or with `CRITTERS_NOBODY` the shared ones.</summary>
        public void Facts(ulong @owner, List<Named> into)
        {
            var scratch = new Scratch();
            try { CrittersNamed* @first; uint @count; Library.Check(Native.critters_facts((CrittersMinds*)scratch.Hold(this), @owner, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Named.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives every signal that has been raised or that a running script names. The value is 1 if it was raised on the last tick.</summary>
        public void Signals(List<Named> into)
        {
            var scratch = new Scratch();
            try { CrittersNamed* @first; uint @count; Library.Check(Native.critters_signals((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Named.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Raises a signal on behalf of a body, whose position scripts can then use as the signal's `Sender`.</summary>
        public void SignalFrom(string @name, ulong @sender)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_signal_from((CrittersMinds*)scratch.Hold(this), scratch.Text(@name), @sender));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the actions that await an answer, as after a load.</summary>
        public void Actions(List<PendingAction> into)
        {
            var scratch = new Scratch();
            try { CrittersAction* @first; uint @count; Library.Check(Native.critters_actions((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.PendingAction.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives what became of steps and rules on the last tick.</summary>
        public void StepReports(List<StepReport> into)
        {
            var scratch = new Scratch();
            try { CrittersStepReport* @first; uint @count; Library.Check(Native.critters_step_reports((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.StepReport.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Names a place for scripts, or with several points a route.</summary>
        public void SetPlace(string @name, IReadOnlyList<Vec3> @points)
        {
            var scratch = new Scratch();
            try { var points_ = (CrittersVec3*)scratch.Take(sizeof(CrittersVec3), @points.Count); for (int n = 0; n < @points.Count; n++) points_[n] = @points[n].Lower(ref scratch); Library.Check(Native.critters_set_place((CrittersMinds*)scratch.Hold(this), scratch.Text(@name), points_, (uint)@points.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Puts bodies in the squad that scripts know by a name.</summary>
        public void AddToSquad(string @name, IReadOnlyList<ulong> @ids)
        {
            var scratch = new Scratch();
            try { var ids_ = (ulong*)scratch.Take(sizeof(ulong), @ids.Count); for (int n = 0; n < @ids.Count; n++) ids_[n] = @ids[n]; Library.Check(Native.critters_add_to_squad((CrittersMinds*)scratch.Hold(this), scratch.Text(@name), ids_, (uint)@ids.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Raises a signal for scripts.</summary>
        public void Signal(string @name)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_signal((CrittersMinds*)scratch.Hold(this), scratch.Text(@name)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Writes a body's own fact, or with `CRITTERS_NOBODY` a shared one.</summary>
        public void SetFact(ulong @owner, string @name, float @value)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_fact((CrittersMinds*)scratch.Hold(this), @owner, scratch.Text(@name), @value));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Reads a body's own fact, or with `CRITTERS_NOBODY` a shared one.</summary>
        public float Fact(ulong @owner, string @name)
        {
            var scratch = new Scratch();
            try { float @value; Library.Check(Native.critters_fact((CrittersMinds*)scratch.Hold(this), @owner, scratch.Text(@name), &@value)); return @value; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Ends the action that a creature was asked for, if it still waits.</summary>
        public void Answer(ulong @id, bool @hasSucceeded)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_answer((CrittersMinds*)scratch.Hold(this), @id, @hasSucceeded));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders any steps of the behaviour language, such as `Run("guard", {"post": (4, 4)})`.</summary>
        public ulong OrderSteps(Group @group, string @steps)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_steps((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), scratch.Text(@steps), &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders a move, whatever happens on the way.</summary>
        public ulong OrderMove(Group @group, Vec3 @to)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_move((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), @to.Lower(ref scratch), &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders a move that fights whatever is met.</summary>
        public ulong OrderAttackMove(Group @group, Vec3 @to)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_attack_move((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), @to.Lower(ref scratch), &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders an attack on a body.</summary>
        public ulong OrderAttack(Group @group, ulong @target)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_attack((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), @target, &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders a group to follow a body, and fight what comes near it.</summary>
        public ulong OrderEscort(Group @group, ulong @ward)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_escort((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), @ward, &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders the nearest member of a group to pick an item up.</summary>
        public ulong OrderGetItem(Group @group, ulong @item)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_get_item((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), @item, &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders one use of an ability on a body, or with `CRITTERS_NOBODY` at a place.</summary>
        public ulong OrderUse(Group @group, string @ability, ulong @target, Vec3 @at)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_use((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), scratch.Text(@ability), @target, @at.Lower(ref scratch), &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Starts a director, which is a script that runs without any creatures of its own.</summary>
        public ulong Direct(string @steps)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_direct((CrittersMinds*)scratch.Hold(this), scratch.Text(@steps), &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders a group to keep within a distance of a body.</summary>
        public ulong OrderFollow(Group @group, ulong @leader, float @distance)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_follow((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), @leader, @distance, &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Orders a goal of any kind about a body or an item, with a priority from 0 to 100.</summary>
        public ulong OrderGoal(Group @group, string @kind, ulong @target, float @priority)
        {
            var scratch = new Scratch();
            try { ulong @order; Library.Check(Native.critters_order_goal((CrittersMinds*)scratch.Hold(this), @group.Lower(ref scratch), scratch.Text(@kind), @target, @priority, &@order)); return @order; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Replaces the steps of an order, as a hot reload does. Gives false if the order has ended.</summary>
        public bool Revise(ulong @order, string @steps)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_revise((CrittersMinds*)scratch.Hold(this), @order, scratch.Text(@steps), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the order that a creature is carrying out, and then those that it has queued.</summary>
        public void Orders(ulong @id, List<ulong> into)
        {
            var scratch = new Scratch();
            try { ulong* @first; uint @count; Library.Check(Native.critters_orders((CrittersMinds*)scratch.Hold(this), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Cancels a director. Gives false if it is not running.</summary>
        public bool Dismiss(ulong @director)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_dismiss((CrittersMinds*)scratch.Hold(this), @director, &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the directors that are running.</summary>
        public void Directors(List<ulong> into)
        {
            var scratch = new Scratch();
            try { ulong* @first; uint @count; Library.Check(Native.critters_directors((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives whether a condition of the behaviour language holds for a group.</summary>
        public bool Holds(IReadOnlyList<ulong> @ids, string @condition)
        {
            var scratch = new Scratch();
            try { var ids_ = (ulong*)scratch.Take(sizeof(ulong), @ids.Count); for (int n = 0; n < @ids.Count; n++) ids_[n] = @ids[n]; bool @result; Library.Check(Native.critters_holds((CrittersMinds*)scratch.Hold(this), ids_, (uint)@ids.Count, scratch.Text(@condition), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives what the rules made happen on the last tick, in order.</summary>
        public void Outcomes(List<Outcome> into)
        {
            var scratch = new Scratch();
            try { CrittersOutcome* @first; uint @count; Library.Check(Native.critters_outcomes((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Outcome.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Route
    {
        /// <summary>Adds a corner to a route. `link` is the kind of the link from it to the next corner, or null for a walk.</summary>
        public void Add(Vec3 @corner, string @link)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_route_add((CrittersRoute*)scratch.Hold(this), @corner.Lower(ref scratch), scratch.Text(@link)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Route
    {
        /// <summary>Says how much of the tick's budget for routes the search has taken.</summary>
        public void SetWork(uint @work)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_route_set_work((CrittersRoute*)scratch.Hold(this), @work));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Route
    {
        /// <summary>Gives the circles that a route should keep out of. One with an infinite cost is a body that stands still.</summary>
        public void Dangers(List<Danger> into)
        {
            var scratch = new Scratch();
            try { CrittersDanger* @first; uint @count; Library.Check(Native.critters_route_dangers((CrittersRoute*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Danger.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Agent
    {
        /// <summary>Gives whether a question is about the species of this name.</summary>
        public bool Is(string @species)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_agent_is((CrittersAgent*)scratch.Hold(this), scratch.Text(@species), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Agent
    {
        /// <summary>Gives whether the species takes links of a kind.</summary>
        public bool CanTake(string @kind)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_agent_can_take((CrittersAgent*)scratch.Hold(this), scratch.Text(@kind), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Agent
    {
        /// <summary>Gives the factor on the species' speed on a kind of ground.</summary>
        public float SpeedOn(string @kind)
        {
            var scratch = new Scratch();
            try { float @result; Library.Check(Native.critters_agent_speed_on((CrittersAgent*)scratch.Hold(this), scratch.Text(@kind), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives whether a body of a species can go in a straight line, or stand at a point if the two are equal.</summary>
        public bool CanMove(Minds @minds, string @species, Vec3 @start, Vec3 @end)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_can_move((CrittersTerrain*)scratch.Hold(this), (CrittersMinds*)scratch.Hold(@minds), scratch.Text(@species), @start.Lower(ref scratch), @end.Lower(ref scratch), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives where a body ends up if it walks in a straight line, unless it cannot. This keeps bodies on the floor.</summary>
        public Spot Walk(Minds @minds, string @species, Vec3 @start, Vec3 @end)
        {
            var scratch = new Scratch();
            try { CrittersSpot @result; Library.Check(Native.critters_walk((CrittersTerrain*)scratch.Hold(this), (CrittersMinds*)scratch.Hold(@minds), scratch.Text(@species), @start.Lower(ref scratch), @end.Lower(ref scratch), &@result)); return Critters.Spot.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives the point nearest to `end` that a body can reach from `start` and stand on.</summary>
        public Spot Snap(Minds @minds, string @species, Vec3 @start, Vec3 @end)
        {
            var scratch = new Scratch();
            try { CrittersSpot @result; Library.Check(Native.critters_snap((CrittersTerrain*)scratch.Hold(this), (CrittersMinds*)scratch.Hold(@minds), scratch.Text(@species), @start.Lower(ref scratch), @end.Lower(ref scratch), &@result)); return Critters.Spot.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives the corners of a route after its start. There are none if there is no way.</summary>
        public void FindRoute(Minds @minds, string @species, Vec3 @start, Vec3 @end, List<Corner> into)
        {
            var scratch = new Scratch();
            try { CrittersCorner* @first; uint @count; Library.Check(Native.critters_find_route((CrittersTerrain*)scratch.Hold(this), (CrittersMinds*)scratch.Hold(@minds), scratch.Text(@species), @start.Lower(ref scratch), @end.Lower(ref scratch), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Corner.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives whether nothing blocks the view between two points.</summary>
        public bool CanSee(Vec3 @start, Vec3 @end)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_can_see((CrittersTerrain*)scratch.Hold(this), @start.Lower(ref scratch), @end.Lower(ref scratch), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives whether nothing stops a shot between two points.</summary>
        public bool CanShoot(Vec3 @start, Vec3 @end)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_can_shoot((CrittersTerrain*)scratch.Hold(this), @start.Lower(ref scratch), @end.Lower(ref scratch), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives the floor of a navmesh under a point.</summary>
        public Spot FloorUnder(Vec3 @at)
        {
            var scratch = new Scratch();
            try { CrittersSpot @result; Library.Check(Native.critters_floor_under((CrittersTerrain*)scratch.Hold(this), @at.Lower(ref scratch), &@result)); return Critters.Spot.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives where a line first meets a navmesh's level.</summary>
        public Spot Cast(Vec3 @start, Vec3 @end)
        {
            var scratch = new Scratch();
            try { CrittersSpot @result; Library.Check(Native.critters_cast((CrittersTerrain*)scratch.Hold(this), @start.Lower(ref scratch), @end.Lower(ref scratch), &@result)); return Critters.Spot.Raise(@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives the corners of the polygons on which a species can walk, one polygon after another. Draw them to check a bake.</summary>
        public void Polygons(Minds @minds, string @species, List<Corner> into)
        {
            var scratch = new Scratch();
            try { CrittersCorner* @first; uint @count; Library.Check(Native.critters_polygons((CrittersTerrain*)scratch.Hold(this), (CrittersMinds*)scratch.Hold(@minds), scratch.Text(@species), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Corner.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Gives the named places that a level's file has.</summary>
        public void LevelPlaces(List<Place> into)
        {
            var scratch = new Scratch();
            try { CrittersPlace* @first; uint @count; Library.Check(Native.critters_level_places((CrittersTerrain*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Place.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Recorder
    {
        /// <summary>Makes a recorder that writes each second to a file.</summary>
        public static Recorder ToFile(string @path)
        {
            var scratch = new Scratch();
            try { CrittersRecorder* @result; Library.Check(Native.critters_recorder_to_file(scratch.Text(@path), &@result)); return new Recorder((IntPtr)@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Recorder
    {
        /// <summary>Makes a recorder that keeps the latest seconds in memory, up to 3,600.</summary>
        public static Recorder Ring(float @seconds)
        {
            var scratch = new Scratch();
            try { CrittersRecorder* @result; Library.Check(Native.critters_recorder_ring(@seconds, &@result)); return new Recorder((IntPtr)@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Recorder
    {
        /// <summary>Records the tick that has just been run.</summary>
        public void Record(Minds @minds, Ground @terrain)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_record((CrittersRecorder*)scratch.Hold(this), (CrittersMinds*)scratch.Hold(@minds), (CrittersTerrain*)scratch.Hold(@terrain)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Recorder
    {
        /// <summary>Marks the present moment on the timeline.</summary>
        public void Mark(string @words)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_recorder_mark((CrittersRecorder*)scratch.Hold(this), scratch.Text(@words)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Recorder
    {
        /// <summary>Writes what a ring holds to a file.</summary>
        public void Save(string @path)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_recorder_save((CrittersRecorder*)scratch.Hold(this), scratch.Text(@path)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the corners of a region's outline, to draw it.</summary>
        public void RegionOutline(Region @region, List<Vec3> into)
        {
            var scratch = new Scratch();
            try { CrittersVec3* @first; uint @count; Library.Check(Native.critters_region_outline((CrittersMinds*)scratch.Hold(this), @region.Lower(ref scratch), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Vec3.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Says that a shot has begun, at a target or at `CRITTERS_NOBODY`. It starts the cooldown, and can be heard.</summary>
        public void ReportShot(ulong @by, ulong @target)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_report_shot((CrittersMinds*)scratch.Hold(this), @by, @target));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Says that a use of an ability has begun, on a target or on `CRITTERS_NOBODY`. Its effects are the game's to apply.</summary>
        public void ReportUse(ulong @by, string @ability, ulong @target)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_report_use((CrittersMinds*)scratch.Hold(this), @by, scratch.Text(@ability), @target));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Says that a body was hit, by an attacker or by `CRITTERS_NOBODY`. Its health is still the game's to set.</summary>
        public void ReportDamage(ulong @target, float @amount, ulong @by)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_report_damage((CrittersMinds*)scratch.Hold(this), @target, @amount, @by));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Makes a noise. At a loudness of 1 it carries as far as a shot.</summary>
        public void ReportNoise(Vec3 @at, float @loudness)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_report_noise((CrittersMinds*)scratch.Hold(this), @at.Lower(ref scratch), @loudness));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Reports hazards for the next tick. If one is refused, those before it are still reported.</summary>
        public void ReportHazards(IReadOnlyList<Hazard> @hazards)
        {
            var scratch = new Scratch();
            try { var hazards_ = (CrittersHazard*)scratch.Take(sizeof(CrittersHazard), @hazards.Count); for (int n = 0; n < @hazards.Count; n++) hazards_[n] = @hazards[n].Lower(ref scratch); Library.Check(Native.critters_report_hazards((CrittersMinds*)scratch.Hold(this), hazards_, (uint)@hazards.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Says that the game has taken a creature along its link.</summary>
        public void EndLink(ulong @id)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_end_link((CrittersMinds*)scratch.Hold(this), @id));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Reports a hazard over a cone, a line or a circle. The position, velocity and radius of `hazard` are ignored.</summary>
        public void ReportHazardOver(Region @region, Hazard @hazard)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_report_hazard_over((CrittersMinds*)scratch.Hold(this), @region.Lower(ref scratch), @hazard.Lower(ref scratch)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Plays the tick that the minds have just thought about. The rules keep health and statuses, so report bodies with `critters_move_bodies`.</summary>
        public void RulesTick(Ground @terrain)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_rules_tick((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the bodies that a dash or a knock-back carries on this tick.</summary>
        public void ForcedSteps(List<ForcedStep> into)
        {
            var scratch = new Scratch();
            try { CrittersForcedStep* @first; uint @count; Library.Check(Native.critters_forced_steps((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.ForcedStep.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the projectiles in flight.</summary>
        public void Bolts(List<Bolt> into)
        {
            var scratch = new Scratch();
            try { CrittersBolt* @first; uint @count; Library.Check(Native.critters_bolts((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Bolt.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the areas that abilities have left.</summary>
        public void Areas(List<Area> into)
        {
            var scratch = new Scratch();
            try { CrittersArea* @first; uint @count; Library.Check(Native.critters_areas((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Area.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the ground that abilities are about to cover.</summary>
        public void Telegraphs(List<Area> into)
        {
            var scratch = new Scratch();
            try { CrittersArea* @first; uint @count; Library.Check(Native.critters_telegraphs((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Area.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Starts a player's ability or `$weapon` on a body, or with `CRITTERS_NOBODY` at a place, and gives whether it could. Call it between `critters_tick` and `critters_rules_tick`.</summary>
        public bool Start(ulong @by, string @ability, ulong @target, Vec3 @at)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_start((CrittersMinds*)scratch.Hold(this), @by, scratch.Text(@ability), @target, @at.Lower(ref scratch), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Starts a player's ability or `$weapon` along a crosshair, as `critters_start` does. Without `uses_pitch`, shots keep level with their targets.</summary>
        public bool StartAlong(ulong @by, string @ability, Vec3 @direction, bool @usesPitch)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_start_along((CrittersMinds*)scratch.Hold(this), @by, scratch.Text(@ability), @direction.Lower(ref scratch), @usesPitch, &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Applies effects to a body on the next tick, as from a trap. They are a RON list, such as `[Damage(20), Stun(1)]`.</summary>
        public void Inflict(ulong @id, string @effects, ulong @by)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_inflict((CrittersMinds*)scratch.Hold(this), @id, scratch.Text(@effects), @by));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Applies an ability or a `$weapon` to a body on the next tick, after a hit test of the game's own.</summary>
        public void ReportHit(ulong @by, string @ability, ulong @target)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_report_hit((CrittersMinds*)scratch.Hold(this), @by, scratch.Text(@ability), @target));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Breaks off a body's windup, dash or knock-back.</summary>
        public void Interrupt(ulong @id)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_interrupt((CrittersMinds*)scratch.Hold(this), @id));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives a hash of all that the rules have under way.</summary>
        public ulong RulesHash()
        {
            var scratch = new Scratch();
            try { ulong @result; Library.Check(Native.critters_rules_hash((CrittersMinds*)scratch.Hold(this), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Saves the rules, and gives the bytes. Keep them with those of `critters_save`.</summary>
        public void SaveRules(List<byte> into)
        {
            var scratch = new Scratch();
            try { byte* @first; uint @count; Library.Check(Native.critters_save_rules((CrittersMinds*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives loaded minds the rules that were saved with them.</summary>
        public void LoadRules(IReadOnlyList<byte> @bytes)
        {
            var scratch = new Scratch();
            try { var bytes_ = (byte*)scratch.Take(sizeof(byte), @bytes.Count); for (int n = 0; n < @bytes.Count; n++) bytes_[n] = @bytes[n]; Library.Check(Native.critters_load_rules((CrittersMinds*)scratch.Hold(this), bytes_, (uint)@bytes.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the debug shapes: the goal icons of one team's creatures, or with `reveal` of all; the named places; and the overlays of a `subject`, unless that is `CRITTERS_NOBODY`. The library owns the array.</summary>
        public void Shapes(Ground @terrain, byte @team, bool @reveal, ulong @subject, List<Shape> into)
        {
            var scratch = new Scratch();
            try { CrittersShape* @first; uint @count; Library.Check(Native.critters_shapes((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(@terrain), @team, @reveal, @subject, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Shape.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives the lines that trace the icon of a goal kind. The library owns the array.</summary>
        public void Icon(string @kind, List<Stroke> into)
        {
            var scratch = new Scratch();
            try { CrittersStroke* @first; uint @count; Library.Check(Native.critters_icon((CrittersMinds*)scratch.Hold(this), scratch.Text(@kind), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Stroke.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Notes where bodies have walked, and gives the footprints of one team, or with `reveal` of all. Call it after each tick.</summary>
        public void Footprints(byte @team, bool @reveal, List<Shape> into)
        {
            var scratch = new Scratch();
            try { CrittersShape* @first; uint @count; Library.Check(Native.critters_footprints((CrittersMinds*)scratch.Hold(this), @team, @reveal, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.Shape.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives a body a status for some seconds, or if those are infinite until it is removed. `by` may be `CRITTERS_NOBODY`.</summary>
        public void ApplyStatus(ulong @id, string @name, float @seconds, ulong @by)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_apply_status((CrittersMinds*)scratch.Hold(this), @id, scratch.Text(@name), @seconds, @by));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Multiplies a body's speed and damage for some seconds, as a `Boost` item does.</summary>
        public void Boost(ulong @id, float @speed, float @damage, float @seconds)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_boost((CrittersMinds*)scratch.Hold(this), @id, @speed, @damage, @seconds));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Takes a status from a body, and gives whether the body had it.</summary>
        public bool RemoveStatus(ulong @id, string @name)
        {
            var scratch = new Scratch();
            try { bool @result; Library.Check(Native.critters_remove_status((CrittersMinds*)scratch.Hold(this), @id, scratch.Text(@name), &@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Gives a body's statuses, the oldest first.</summary>
        public void Statuses(ulong @id, List<BodyStatus> into)
        {
            var scratch = new Scratch();
            try { CrittersBodyStatus* @first; uint @count; Library.Check(Native.critters_statuses((CrittersMinds*)scratch.Hold(this), @id, &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(Critters.BodyStatus.Raise(first[n])); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Makes a grid from lines of text, where `.` is open, `#` is wall and `~` is water. Its first cell lies at the origin.</summary>
        public static Ground GridNew(string @rows)
        {
            var scratch = new Scratch();
            try { CrittersTerrain* @made; Library.Check(Native.critters_grid_new(scratch.Text(@rows), &@made)); return new Ground((IntPtr)@made); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Changes one cell of a grid to a `CrittersCell`.</summary>
        public void GridSetCell(uint @x, uint @z, CrittersCell @cell)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_grid_set_cell((CrittersTerrain*)scratch.Hold(this), @x, @z, (uint)@cell));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Bakes a navmesh for every species of the minds, from three corners for each triangle. They are wound as `critters_set_axes` says.</summary>
        public Ground NavmeshNew(IReadOnlyList<Vec3> @corners)
        {
            var scratch = new Scratch();
            try { var corners_ = (CrittersVec3*)scratch.Take(sizeof(CrittersVec3), @corners.Count); for (int n = 0; n < @corners.Count; n++) corners_[n] = @corners[n].Lower(ref scratch); CrittersTerrain* @made; Library.Check(Native.critters_navmesh_new((CrittersMinds*)scratch.Hold(this), corners_, (uint)@corners.Count / 3, &@made)); return new Ground((IntPtr)@made); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Replaces the links of a terrain.</summary>
        public void SetLinks(IReadOnlyList<Link> @links)
        {
            var scratch = new Scratch();
            try { var links_ = (CrittersLink*)scratch.Take(sizeof(CrittersLink), @links.Count); for (int n = 0; n < @links.Count; n++) links_[n] = @links[n].Lower(ref scratch); Library.Check(Native.critters_terrain_set_links((CrittersTerrain*)scratch.Hold(this), links_, (uint)@links.Count));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Minds
    {
        /// <summary>Says that the next tick gets another terrain than the last, so that creatures check their routes.</summary>
        public void ReportNewTerrain()
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_report_new_terrain((CrittersMinds*)scratch.Hold(this)));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Library
    {
        /// <summary>Gives the share of the latest bake that is done, from 0 to 1. Any thread may ask while another bakes.</summary>
        public static float BakingProgress()
        {
            var scratch = new Scratch();
            try { float @result; Library.Check(Native.critters_baking_progress(&@result)); return @result; }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Adds a link that takes some bodies at once in a fixed time, such as a lift. A `capacity` or `seconds` of 0 means the usual.</summary>
        public void AddLink(Link @link, uint @capacity, float @seconds)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_terrain_add_link((CrittersTerrain*)scratch.Hold(this), @link.Lower(ref scratch), @capacity, @seconds));  }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Saves a grid or a baked navmesh with all its changes, and gives the bytes.</summary>
        public void Save(List<byte> into)
        {
            var scratch = new Scratch();
            try { byte* @first; uint @count; Library.Check(Native.critters_terrain_save((CrittersTerrain*)scratch.Hold(this), &@first, &@count)); into.Clear(); for (uint n = 0; n < count; n++) into.Add(first[n]); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Ground
    {
        /// <summary>Makes a terrain from a save.</summary>
        public static Ground Load(IReadOnlyList<byte> @bytes)
        {
            var scratch = new Scratch();
            try { var bytes_ = (byte*)scratch.Take(sizeof(byte), @bytes.Count); for (int n = 0; n < @bytes.Count; n++) bytes_[n] = @bytes[n]; CrittersTerrain* @result; Library.Check(Native.critters_terrain_load(bytes_, (uint)@bytes.Count, &@result)); return new Ground((IntPtr)@result); }
            finally { scratch.Release(); }
        }
    }

    public unsafe partial class Library
    {
        /// <summary>Sets how many threads share a tick or a bake, up to 256, and waits for the old ones to end. With 0 there are none until they are next needed, when there is one for each core: call that before unloading the library. It does nothing without the `threads` feature.</summary>
        public static void SetThreads(uint @count)
        {
            var scratch = new Scratch();
            try { Library.Check(Native.critters_set_threads(@count));  }
            finally { scratch.Release(); }
        }
    }
}
