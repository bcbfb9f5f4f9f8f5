#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using System.Threading.Tasks;

namespace Droveway.Checks
{
    internal static unsafe class BoundaryTests
    {
        /// <summary>
        /// Each pointer of each function is null in turn, while the handles are real and the other pointers lead to zeros.
        /// </summary>
        public static void NoNullPointerCrashes()
        {
            MethodInfo[] functions = typeof(Native).GetMethods(BindingFlags.NonPublic | BindingFlags.Static);
            Expect.True(functions.Length > 120, "all functions");
            foreach (MethodInfo function in functions.Where(it => it.ReturnType == typeof(void)))
            {
                function.Invoke(null, new object[] { IntPtr.Zero });
            }
            foreach (MethodInfo function in functions.Where(it => it.ReturnType == typeof(Status)))
            {
                foreach (ParameterInfo missing in function.GetParameters().Where(it => it.ParameterType.IsPointer || IsHandle(it)))
                {
                    Status status = CallWithout(function, missing);
                    bool isNeeded = IsHandle(missing) && missing.Name is not ("threads" or "progress");
                    Expect.True(status != Status.Internal
                        && !(isNeeded && status == Status.Ok), $"{function.Name} to refuse a null {missing.Name}, got {status}");
                }
            }
        }

        public static void DisposingTwiceIsHarmlessAndALaterUseThrows()
        {
            var (grid, flock, finder, field) =
                (NavGrid.Covering(default, new(4, 4), 1), new Flock(), new Pathfinder(), new FlowField());
            var (crowd, level, drawing, progress, threads) =
                (new Crowd(grid), new Level(), new Drawing(), new BakeProgress(), new Threads(2));
            GridLevel file = GridLevel.Parse(new[] { (byte)'.' }, "a.txt");
            var uses = new (IDisposable, Action)[] {
                (flock, () => flock.Step(0)), (crowd, () => crowd.ReadPoses()), (grid, () => grid.StateHash()),
                    (threads, () => new Flock().Step(0, threads)),
                (finder, () => finder.ReadPoints()), (field, () => field.ReadCells()), (level, () => level.Add(LevelObject.Empty())),
                (drawing, drawing.Clear), (progress, progress.Cancel), (file, () => file.PointNames()),
            };
            foreach ((IDisposable it, Action use) in uses)
            {
                use();
                it.Dispose();
                it.Dispose();
                Expect.Throws<ObjectDisposedException>(use);
            }
        }

        public static void ExceptionsCarryTheLibrarysMessages()
        {
            using NavGrid grid = NavGrid.Covering(default, new(4, 4), 1);
            using var crowd = new Crowd(grid);
            AgentId gone = crowd.Add(new(1, 1, 0));
            crowd.Remove(gone);
            Expect.Refused(Status.StaleId, "removed", () => crowd.Stop(gone));
            Expect.Refused(Status.InvalidValue, "speed", () => crowd.Add(default, new AgentSettings { Speed = -1 }));
            Expect.Refused(Status.InvalidValue, "-3", () => crowd.Add(default, new AgentSettings { Priority = -3 }));
            Expect.Refused(Status.InvalidValue, "33", () => crowd.Add(default, new AgentSettings { AreaCosts = new float[33] }));
            Expect.Refused(Status.Io, "없음.obj", () => Level.Load("없음.obj"));
            Expect.Refused(Status.Unreadable, "not a mesh", () => NavMesh.FromBytes(grid.ToBytes()));
            Expect.Refused(Status.ShortBuffer, "2 are needed", () => grid.Apply(new GridEdit[2], new ObstacleId[1]));
        }

        public static void TheDefaultsAreTheLibrarys()
        {
            using Scratch scratch = Scratch.Open();
            Same(AgentSettings.Raw(null), Native.dw_agent_settings_default);
            Same(AgentSettings.Raw(AgentSettings.ClickToMove()), Native.dw_agent_settings_click_to_move);
            Same(new CrowdSettings().Raw(), Native.dw_crowd_settings_default);
            Same(PathOptions.Raw(null), Native.dw_path_options_default);
            Same(new FlockSettings().Raw(), Native.dw_flock_settings_default);
            Same(FlockSettings.Classic().Raw(), Native.dw_flock_settings_classic);
            Same(new Body().Raw(scratch), Native.dw_body_default);
            Same(*BakeSettings.Raw(new BakeSettings { Bodies = new() }, scratch), Native.dw_bake_settings_default);
        }

        public static void EverySettingComesBackAsItWasGiven()
        {
            using NavGrid grid = NavGrid.Covering(default, new(40, 40), 1);
            using var crowd = new Crowd(grid);
            AgentSettings agent = Scrambled(
                new AgentSettings { AreaCosts = Enumerable.Range(1, 32).Select(it => (float)it).ToArray() });
            agent.Body = 0;
            SameFields(crowd.ReadAgentSettings(crowd.Add(new(20, 20, 0), agent)), agent);
            FlockSettings birds = Scrambled(new FlockSettings { BoundsCentre = new(1, 2, 3), BoundsSize = new(40, 50, 60) });
            birds.BoundsRadius = 0;
            using var flock = new Flock(birds);
            SameFields(flock.Settings(), birds);
        }

        public static void AFrameMakesNoGarbage()
        {
            using Level level = Game.Yard();
            using NavMesh mesh = NavMesh.Bake(level);
            using var threads = new Threads(2);
            using var crowd = new Crowd(mesh);
            using var flock = new Flock();
            using var finder = new Pathfinder();
            var (walker, settings) = (crowd.Add(new(-10, 0, 0)), new AgentSettings());
            ObstacleId cart = mesh.AddObstacle(Volume.Cylinder(new(5, 0, 5), 1, 2));
            flock.Spawn(50, Volume.Sphere(default, 5));
            Expect.NoGarbage(() =>
            {
                mesh.Apply(MeshEdit.SetObstacle(cart, Volume.Cylinder(new(5, 0, 5), 1, 2)));
                crowd.GoTo(walker, new(10, 0, 0));
                crowd.SetAgentSettings(walker, settings);
                crowd.Step(Game.Dt, threads);
                flock.Step(Game.Dt, threads);
                finder.Find(mesh, crowd.Read(walker).Position, new(10, 0, 0));
                int read = crowd.ReadPoses().Length + crowd.ReadPath(walker).Length + finder.ReadPoints().Length;
                Expect.True(read + flock.ReadPositions().Length + flock.ReadRotations().Length > 100);
            });
        }

        public static void ThreadsShareAMapAndKeepTheirOwnErrors()
        {
            using NavGrid grid = NavGrid.Covering(default, new(64, 64), 1);
            Parallel.For(1, 60, index =>
            {
                using var finder = new Pathfinder();
                Expect.Near(finder.Find(grid, new(0.5f, 0.5f, 0), new(index + 0.5f, 0.5f, 0)).Length, index);
                Expect.Refused(Status.InvalidValue, $"-{index}", () => NavGrid.Covering(default, new(4, 4), -index));
            });
        }

        private delegate Status Filler<T>(T* settings) where T : unmanaged;

        private static void Same<T>(T ours, Filler<T> fill) where T : unmanaged
        {
            T theirs = default;
            *(uint*)&theirs = (uint)sizeof(T);
            fill(&theirs).Check();
            foreach (FieldInfo field in typeof(T).GetFields().Where(it => !it.FieldType.IsPointer))
            {
                int start = (int)Marshal.OffsetOf<T>(field.Name);
                int length = field.Name == "area_costs" ? 128 : Marshal.SizeOf(field.FieldType);
                bool isSame = new Span<byte>((byte*)&ours
                    + start, length).SequenceEqual(new Span<byte>((byte*)&theirs + start, length));
                Expect.True(isSame, $"the library's {field.Name} in {typeof(T).Name}");
            }
        }

        /// <summary>Gives each field a value of its own, so that two that are mixed up show.</summary>
        private static T Scrambled<T>(T settings) where T : class
        {
            int next = 0;
            foreach (FieldInfo field in typeof(T).GetFields())
            {
                next++;
                field.SetValue(settings, field.GetValue(settings) switch
                {
                    float => next / 8f,
                    int => next,
                    ulong => (ulong)next,
                    bool flag => !flag,
                    Enum => Enum.ToObject(field.FieldType, 1),
                    var other => other,
                });
            }
            return settings;
        }

        private static void SameFields<T>(T actual, T expected)
        {
            foreach (FieldInfo field in typeof(T).GetFields())
            {
                string Text(T of) => field.GetValue(of) is float[] list
                    ? string.Join(" ", list) : $"{field.Name} {field.GetValue(of)}";
                Expect.Equal(Text(actual), Text(expected));
            }
        }

        private static bool IsHandle(ParameterInfo it) => it.ParameterType.IsSubclassOf(typeof(SafeHandle));

        private static Status CallWithout(MethodInfo function, ParameterInfo missing)
        {
            using Scratch scratch = Scratch.Open();
            var handles = new List<SafeHandle>();
            bool onMesh = function.Name.StartsWith("dw_mesh", StringComparison.Ordinal);
            object Argument(ParameterInfo it)
            {
                Type type = it.ParameterType;
                if (IsHandle(it))
                {
                    handles.Add((SafeHandle)Activator.CreateInstance(type, it == missing ? IntPtr.Zero : Real(type.Name, onMesh))!);
                    return handles[handles.Count - 1];
                }
                if (!type.IsPointer)
                {
                    return type == typeof(UIntPtr) ? (UIntPtr)1 : Activator.CreateInstance(type)!;
                }
                byte* zeros = scratch.Many<byte>(new byte[1024]);
                Type target = type.GetElementType()!;
                *(int*)zeros = target.GetField("struct_size") == null ? 0 : Marshal.SizeOf(target);
                return it == missing ? IntPtr.Zero : (IntPtr)zeros;
            }
            Status status = Caller(function)(Array.ConvertAll(function.GetParameters(), Argument));
            handles.ForEach(it => it.Dispose());
            return status;
        }

        // Mono's `MethodInfo.Invoke` mixes up the arguments of some signatures that have pointers.
        private static Func<object[], Status> Caller(MethodInfo function)
        {
            var caller = new DynamicMethod(function.Name, typeof(Status), new[] { typeof(object[]) }, typeof(Native), true);
            ILGenerator code = caller.GetILGenerator();
            foreach (ParameterInfo it in function.GetParameters())
            {
                code.Emit(OpCodes.Ldarg_0);
                code.Emit(OpCodes.Ldc_I4, it.Position);
                code.Emit(OpCodes.Ldelem_Ref);
                code.Emit(OpCodes.Unbox_Any, it.ParameterType.IsPointer ? typeof(IntPtr) : it.ParameterType);
            }
            code.Emit(OpCodes.Call, function);
            code.Emit(OpCodes.Ret);
            return (Func<object[], Status>)caller.CreateDelegate(typeof(Func<object[], Status>));
        }

        private static IntPtr Real(string handle, bool onMesh)
        {
            using NavGrid grid = NavGrid.Covering(default, new(4, 4), 1);
            byte* text = stackalloc byte[] { (byte)'.', (byte)'a', (byte)'.', (byte)'t', (byte)'x', (byte)'t', 0 };
            IntPtr made;
            (handle switch
            {
                nameof(MapHandle) => onMesh ? Native.dw_mesh_empty(null, &made) : Native.dw_map_clone(grid.Handle, &made),
                nameof(CrowdHandle) => Native.dw_crowd_create(grid.Handle, null, &made),
                nameof(FlockHandle) => Native.dw_flock_create(null, &made),
                nameof(DrawingHandle) => Native.dw_drawing_create(&made),
                nameof(FlowFieldHandle) => Native.dw_flow_field_create(&made),
                nameof(GridLevelHandle) => Native.dw_grid_level_parse(text, 1, text + 1, null, &made),
                nameof(LevelHandle) => Native.dw_level_create(&made),
                nameof(PathfinderHandle) => Native.dw_pathfinder_create(&made),
                nameof(BakeProgressHandle) => Native.dw_bake_progress_create(&made),
                _ => Native.dw_threads_create(1, &made),
            }).Check();
            return made;
        }
    }
}
