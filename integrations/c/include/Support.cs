// The hand-written part of the safe interface: handles, text, errors and callbacks.

using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Critters
{
    /// <summary>A call that the library has refused.</summary>
    public class CrittersException : Exception
    {
        public readonly CrittersStatus Status;

        internal CrittersException(CrittersStatus status, string message) : base(message) { Status = status; }
    }

    /// <summary>The calls that belong to no handle.</summary>
    public unsafe partial class Library
    {
        /// <summary>The id of nobody.</summary>
        public const ulong Nobody = Native.CRITTERS_NOBODY;

        /// <summary>The first exception of a callback. It cannot pass through the library, and so is thrown afterwards.</summary>
        static Exception pending;

        public static string Version => Texts.Read(Native.critters_version());

        internal static void Defer(Exception thrown) => System.Threading.Interlocked.CompareExchange(ref pending, thrown, null);

        internal static void Check(CrittersStatus status)
        {
            var thrown = System.Threading.Interlocked.Exchange(ref pending, null);
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
            if (status != CrittersStatus.Ok) throw new CrittersException(status, Texts.Read(Native.critters_error_message()));
        }
    }

    /// <summary>A flag of one byte, so that the native structs are blittable.</summary>
    public struct Flag
    {
        byte value;

        public static implicit operator bool(Flag flag) => flag.value != 0;
        public static implicit operator Flag(bool value) => new Flag { value = value ? (byte)1 : (byte)0 };
    }

    public partial struct Vec3
    {
        public Vec3(float x, float y, float z) { X = x; Y = y; Z = z; }
    }

    /// <summary>Turns the library's texts into strings, and makes each string only once.</summary>
    static unsafe class Texts
    {
        const int MaxKept = 4096, MaxKeptLength = 200;
        [ThreadStatic] static Dictionary<ulong, string> known;

        public static string Read(byte* utf8)
        {
            if (utf8 == null) return null;
            // The key is the text's FNV-1a hash.
            ulong key = 14695981039346656037;
            int length = 0;
            for (; utf8[length] != 0; length++) key = unchecked((key ^ utf8[length]) * 1099511628211);
            if (known == null || known.Count >= MaxKept) known = new Dictionary<ulong, string>();
            string text;
            if (known.TryGetValue(key, out text)) return text;
            text = Encoding.UTF8.GetString(utf8, length);
            if (length <= MaxKeptLength) known[key] = text;
            return text;
        }
    }

    /// <summary>What one call needs to stay in place: native copies of its arguments, and up to three handles.</summary>
    unsafe struct Scratch
    {
        /// <summary>The latest block of memory. Each starts with the address of the one before.</summary>
        IntPtr latest;
        SafeHandle first, second, third;

        public void* Take(int size, int count)
        {
            IntPtr block = Marshal.AllocHGlobal(checked(16 + size * count));
            *(IntPtr*)block = latest;
            latest = block;
            return (byte*)block + 16;
        }

        public byte* Text(string text)
        {
            if (text == null) return null;
            int room = Encoding.UTF8.GetMaxByteCount(text.Length);
            var utf8 = (byte*)Take(1, room + 1);
            fixed (char* letters = text) utf8[text.Length == 0 ? 0 : Encoding.UTF8.GetBytes(letters, text.Length, utf8, room)] = 0;
            return utf8;
        }

        public void* Hold(SafeHandle handle)
        {
            if (handle == null) return null;
            bool isHeld = false;
            handle.DangerousAddRef(ref isHeld);
            if (first == null) first = handle; else if (second == null) second = handle; else third = handle;
            return (void*)handle.DangerousGetHandle();
        }

        public void* Hold(Lent lent) => (void*)lent.Pointer;

        public void Release()
        {
            while (latest != IntPtr.Zero)
            {
                IntPtr block = latest;
                latest = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
            first?.DangerousRelease();
            second?.DangerousRelease();
            third?.DangerousRelease();
        }
    }

    /// <summary>Something that the library owns. Dispose of it, or else the finalizer frees it.</summary>
    public abstract class Handle : SafeHandle
    {
        internal Handle(IntPtr pointer) : base(IntPtr.Zero, true) { SetHandle(pointer); }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    /// <summary>Something that a callback is given. After that callback, calls on it are refused.</summary>
    public abstract class Lent
    {
        internal IntPtr Pointer;
    }

    public partial class Route : Lent { }

    public partial class Agent : Lent { }

    public unsafe partial class Files : Handle
    {
        internal Files(IntPtr pointer) : base(pointer) { }

        protected override bool ReleaseHandle() { Native.critters_files_free((CrittersFiles*)handle); return true; }
    }

    public unsafe partial class Recorder : Handle
    {
        internal Recorder(IntPtr pointer) : base(pointer) { }

        protected override bool ReleaseHandle() { Native.critters_recorder_free((CrittersRecorder*)handle); return true; }
    }

    public unsafe partial class Minds : Handle
    {
        internal Minds(IntPtr pointer) : base(pointer) { }

        protected override bool ReleaseHandle() { Native.critters_minds_free((CrittersMinds*)handle); return true; }

        /// <summary>Plays a tick of the rules, with some pieces decided by the game.</summary>
        public void RulesTickWith(Ground terrain, Referee referee)
        {
            var scratch = new Scratch();
            var user = GCHandle.Alloc(referee);
            try
            {
                var callbacks = Referee.Callbacks;
                callbacks.user = (void*)GCHandle.ToIntPtr(user);
                Library.Check(Native.critters_rules_tick_with((CrittersMinds*)scratch.Hold(this), (CrittersTerrain*)scratch.Hold(terrain), &callbacks));
            }
            finally { user.Free(); scratch.Release(); }
        }
    }

    /// <summary>A terrain. It is not named so, since Unity has a class of that name.</summary>
    public unsafe partial class Ground : Handle
    {
        /// <summary>The game's answers, if this terrain was made by `Of`. It keeps them alive until it is freed.</summary>
        OwnTerrain answers;
        /// <summary>What the callbacks find the answers by. It is weak, so that answers may refer to their own terrain.</summary>
        GCHandle user;

        internal Ground(IntPtr pointer) : base(pointer) { }

        protected override bool ReleaseHandle()
        {
            Native.critters_terrain_free((CrittersTerrain*)handle);
            if (user.IsAllocated) user.Free();
            answers = null;
            return true;
        }

        /// <summary>Makes a terrain that asks the game. The answers are kept until it and all its copies are freed.</summary>
        public static Ground Of(OwnTerrain answers)
        {
            if (answers == null) throw new ArgumentNullException(nameof(answers));
            var user = GCHandle.Alloc(answers, GCHandleType.Weak);
            var callbacks = OwnTerrain.Callbacks;
            callbacks.user = (void*)GCHandle.ToIntPtr(user);
            CrittersTerrain* made;
            Library.Check(Native.critters_terrain_new(&callbacks, &made));
            return new Ground((IntPtr)made) { answers = answers, user = user };
        }

        /// <summary>Copies a terrain, which is cheap enough for rollback. A copy of one that asks the game shares its answers.</summary>
        public Ground Clone()
        {
            var scratch = new Scratch();
            try
            {
                var original = (CrittersTerrain*)scratch.Hold(this);
                // A native copy would go on using this terrain's `user` after that is freed.
                if (answers != null) return Of(answers);
                CrittersTerrain* copy;
                Library.Check(Native.critters_terrain_clone(original, &copy));
                return new Ground((IntPtr)copy);
            }
            finally { scratch.Release(); }
        }
    }

    /// <summary>IL2CPP finds callbacks by the name of this attribute.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    static unsafe class Callback
    {
        static readonly List<Delegate> kept = new List<Delegate>();

        public static void* To<T>(T function) where T : class
        {
            lock (kept) kept.Add((Delegate)(object)function);
            return (void*)Marshal.GetFunctionPointerForDelegate(function);
        }

        public static T User<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target;

        public static T Failed<T>(Exception thrown)
        {
            Library.Defer(thrown);
            return default(T);
        }
    }

    /// <summary>The game's answers about its ground. `CrittersTerrainCallbacks` explains each.</summary>
    public abstract unsafe class OwnTerrain
    {
        public abstract bool CanMove(Question question, Agent agent);
        public abstract CrittersRouteKind FindRoute(Question question, Agent agent, Route route);
        public virtual bool CanSee(Question question, Agent agent) => CanMove(question, agent);
        public virtual bool CanShoot(Question question, Agent agent) => CanSee(question, agent);
        public virtual bool Snap(Question question, Agent agent, ref Vec3 at) { question.Start = at; return CanMove(question, agent); }
        public virtual bool Walk(Question question, Agent agent, ref Vec3 at) => CanMove(question, agent);
        /// <summary>Override this if there are flyers.</summary>
        public virtual void GroundUnder(ref Vec3 at) { }
        public virtual bool Altitude(Question question, Agent agent, ref float height) { height = Math.Max(height, 0); return true; }
        public virtual float SpeedFactor(Question question, Agent agent) => 1;
        public virtual ulong Revision => 0;

        enum Asked { CanMove, CanSee, CanShoot, Snap, Walk, Altitude, Route, SpeedFactor }

        [ThreadStatic] static Agent lentAgent;
        [ThreadStatic] static Route lentRoute;

        /// <summary>Puts a question to the game. `detail` is the pointer that comes with it, and a flag comes back as 0 or 1.</summary>
        static float Ask(IntPtr user, Asked asked, CrittersQuestion* native, void* detail)
        {
            Agent agent = lentAgent ?? (lentAgent = new Agent());
            Route route = lentRoute ?? (lentRoute = new Route());
            agent.Pointer = (IntPtr)native->agent;
            try
            {
                var game = Callback.User<OwnTerrain>(user);
                var question = Question.Raise(*native);
                switch (asked)
                {
                    case Asked.CanMove: return game.CanMove(question, agent) ? 1 : 0;
                    case Asked.CanSee: return game.CanSee(question, agent) ? 1 : 0;
                    case Asked.CanShoot: return game.CanShoot(question, agent) ? 1 : 0;
                    case Asked.Snap: return game.Snap(question, agent, ref *(Vec3*)detail) ? 1 : 0;
                    case Asked.Walk: return game.Walk(question, agent, ref *(Vec3*)detail) ? 1 : 0;
                    case Asked.Altitude: return game.Altitude(question, agent, ref *(float*)detail) ? 1 : 0;
                    case Asked.Route: route.Pointer = (IntPtr)detail; return (uint)game.FindRoute(question, agent, route);
                    default: return game.SpeedFactor(question, agent);
                }
            }
            catch (Exception thrown) { return Callback.Failed<float>(thrown); }
            finally { agent.Pointer = route.Pointer = IntPtr.Zero; }
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate byte Test(IntPtr user, CrittersQuestion* question);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate byte Search(IntPtr user, CrittersQuestion* question, void* detail);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate uint Routing(IntPtr user, CrittersQuestion* question, void* route);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate float Factor(IntPtr user, CrittersQuestion* question);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void Lowering(IntPtr user, Vec3* at);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate ulong Counting(IntPtr user);

        [MonoPInvokeCallback(typeof(Test))] static byte OnCanMove(IntPtr user, CrittersQuestion* it) => (byte)Ask(user, Asked.CanMove, it, null);
        [MonoPInvokeCallback(typeof(Test))] static byte OnCanSee(IntPtr user, CrittersQuestion* it) => (byte)Ask(user, Asked.CanSee, it, null);
        [MonoPInvokeCallback(typeof(Test))] static byte OnCanShoot(IntPtr user, CrittersQuestion* it) => (byte)Ask(user, Asked.CanShoot, it, null);
        [MonoPInvokeCallback(typeof(Search))] static byte OnSnap(IntPtr user, CrittersQuestion* it, void* at) => (byte)Ask(user, Asked.Snap, it, at);
        [MonoPInvokeCallback(typeof(Search))] static byte OnWalk(IntPtr user, CrittersQuestion* it, void* at) => (byte)Ask(user, Asked.Walk, it, at);
        [MonoPInvokeCallback(typeof(Search))] static byte OnAltitude(IntPtr user, CrittersQuestion* it, void* up) => (byte)Ask(user, Asked.Altitude, it, up);
        [MonoPInvokeCallback(typeof(Routing))] static uint OnRoute(IntPtr user, CrittersQuestion* it, void* route) => (uint)Ask(user, Asked.Route, it, route);
        [MonoPInvokeCallback(typeof(Factor))] static float OnSpeedFactor(IntPtr user, CrittersQuestion* it) => Ask(user, Asked.SpeedFactor, it, null);

        [MonoPInvokeCallback(typeof(Lowering))]
        static void OnGroundUnder(IntPtr user, Vec3* at)
        {
            try { Callback.User<OwnTerrain>(user).GroundUnder(ref *at); } catch (Exception thrown) { Library.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Counting))]
        static ulong OnRevision(IntPtr user)
        {
            try { return Callback.User<OwnTerrain>(user).Revision; } catch (Exception thrown) { return Callback.Failed<ulong>(thrown); }
        }

        internal static readonly CrittersTerrainCallbacks Callbacks = new CrittersTerrainCallbacks
        {
            can_move = Callback.To<Test>(OnCanMove),
            route = Callback.To<Routing>(OnRoute),
            can_see = Callback.To<Test>(OnCanSee),
            can_shoot = Callback.To<Test>(OnCanShoot),
            snap = Callback.To<Search>(OnSnap),
            walk = Callback.To<Search>(OnWalk),
            ground_under = Callback.To<Lowering>(OnGroundUnder),
            altitude = Callback.To<Search>(OnAltitude),
            speed_factor = Callback.To<Factor>(OnSpeedFactor),
            revision = Callback.To<Counting>(OnRevision),
        };
    }

    /// <summary>Decides pieces of a fight in place of the rules. `CrittersRefereeCallbacks` explains each.</summary>
    public abstract unsafe class Referee
    {
        public virtual bool Performs(ulong by, string ability) => true;
        public virtual void HitTest(ulong by, Vec3 start, Vec3 end, ref Strike strike) { }
        public virtual bool Reaches(ulong by, string ability, ulong target) => true;
        public virtual float Damage(ulong by, ulong target, string cause, float usual) => usual;
        public virtual bool Dies(ulong id) => true;
        public virtual void Slide(ulong id, Vec3 wanted, ref Vec3 velocity) { }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate byte Performing(IntPtr user, ulong by, byte* ability);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void Striking(IntPtr user, ulong by, Vec3* ends, Strike* strike);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate byte Reaching(IntPtr user, ulong by, byte* ability, ulong target);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate float Damaging(IntPtr user, ulong by, ulong target, byte* cause, float usual);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate byte Dying(IntPtr user, ulong id);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] delegate void Sliding(IntPtr user, ulong id, Vec3* wanted, Vec3* velocity);

        static Referee Of(IntPtr user) => Callback.User<Referee>(user);
        static byte Byte(bool flag) => flag ? (byte)1 : (byte)0;

        [MonoPInvokeCallback(typeof(Performing))]
        static byte OnPerforms(IntPtr user, ulong by, byte* ability)
        {
            try { return Byte(Of(user).Performs(by, Texts.Read(ability))); } catch (Exception thrown) { return Callback.Failed<byte>(thrown); }
        }

        [MonoPInvokeCallback(typeof(Striking))]
        static void OnHitTest(IntPtr user, ulong by, Vec3* ends, Strike* strike)
        {
            try { Of(user).HitTest(by, ends[0], ends[1], ref *strike); } catch (Exception thrown) { Library.Defer(thrown); }
        }

        [MonoPInvokeCallback(typeof(Reaching))]
        static byte OnReaches(IntPtr user, ulong by, byte* ability, ulong target)
        {
            try { return Byte(Of(user).Reaches(by, Texts.Read(ability), target)); } catch (Exception thrown) { return Callback.Failed<byte>(thrown); }
        }

        [MonoPInvokeCallback(typeof(Damaging))]
        static float OnDamage(IntPtr user, ulong by, ulong target, byte* cause, float usual)
        {
            try { return Of(user).Damage(by, target, Texts.Read(cause), usual); } catch (Exception thrown) { return Callback.Failed<float>(thrown); }
        }

        [MonoPInvokeCallback(typeof(Dying))]
        static byte OnDies(IntPtr user, ulong id)
        {
            try { return Byte(Of(user).Dies(id)); } catch (Exception thrown) { return Callback.Failed<byte>(thrown); }
        }

        [MonoPInvokeCallback(typeof(Sliding))]
        static void OnSlide(IntPtr user, ulong id, Vec3* wanted, Vec3* velocity)
        {
            try { Of(user).Slide(id, *wanted, ref *velocity); } catch (Exception thrown) { Library.Defer(thrown); }
        }

        internal static readonly CrittersRefereeCallbacks Callbacks = new CrittersRefereeCallbacks
        {
            performs = Callback.To<Performing>(OnPerforms),
            hit_test = Callback.To<Striking>(OnHitTest),
            reaches = Callback.To<Reaching>(OnReaches),
            damage = Callback.To<Damaging>(OnDamage),
            dies = Callback.To<Dying>(OnDies),
            slide = Callback.To<Sliding>(OnSlide),
        };
    }
}
