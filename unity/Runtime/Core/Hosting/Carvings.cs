#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Droveway.Hosting
{
    /// <summary>The obstacles that are cut into one map. Changes wait for <c>Flush</c>, which rebuilds each tile once.</summary>
    internal sealed class Carvings
    {
        private readonly World world;
        private readonly Dictionary<Member, ObstacleId> ids = new();
        private readonly Dictionary<Member, int> places = new();
        private readonly List<(Member Owner, Solid? Solid)> changes = new();
        private MeshEdit[] meshEdits = Array.Empty<MeshEdit>();
        private GridEdit[] gridEdits = Array.Empty<GridEdit>();
        private ObstacleId[] added = Array.Empty<ObstacleId>();

        public Carvings(World world) => this.world = world;

        public bool Has(Member owner) => places.TryGetValue(owner, out int place) ? changes[place].Solid.HasValue : ids.ContainsKey(owner);

        /// <summary>Null takes it out.</summary>
        public void Set(Member owner, Solid? solid)
        {
            if (places.TryGetValue(owner, out int place))
            {
                changes[place] = (owner, solid);
            }
            else if (solid.HasValue || ids.ContainsKey(owner))
            {
                places[owner] = changes.Count;
                changes.Add((owner, solid));
            }
        }

        /// <summary>The map has been replaced by one that has none of them.</summary>
        public void Forget()
        {
            ids.Clear();
            places.Clear();
            changes.Clear();
        }

        public void Flush()
        {
            for (int index = changes.Count - 1; index >= 0; index--)
            {
                if (!changes[index].Solid.HasValue && !ids.ContainsKey(changes[index].Owner))
                {
                    changes.RemoveAt(index);
                }
            }
            // A batch does not say which edit it refused.
            if (changes.Count > 0 && Apply(0, changes.Count) != null)
            {
                for (int index = 0; index < changes.Count; index++)
                {
                    if (Apply(index, 1) is DrovewayException fault)
                    {
                        changes[index].Owner.Fail(fault);
                    }
                }
            }
            places.Clear();
            changes.Clear();
        }

        private DrovewayException? Apply(int first, int count)
        {
            if (added.Length < count)
            {
                (added, meshEdits, gridEdits) = (new ObstacleId[count], new MeshEdit[count], new GridEdit[count]);
            }
            for (int index = 0; index < count; index++)
            {
                Write(index, changes[first + index].Owner, changes[first + index].Solid);
            }
            try
            {
                (world.Map as NavMesh)?.Apply(meshEdits.AsSpan(0, count), MemoryMarshal.Cast<ObstacleId, ulong>(added));
                (world.Map as NavGrid)?.Apply(gridEdits.AsSpan(0, count), added);
            }
            catch (DrovewayException fault)
            {
                return fault;
            }
            for (int index = 0; index < count; index++)
            {
                (Member owner, Solid? solid) = changes[first + index];
                if (solid.HasValue)
                {
                    ids.TryAdd(owner, added[index]);
                }
                else
                {
                    ids.Remove(owner);
                }
            }
            return null;
        }

        private void Write(int index, Member owner, Solid? solid)
        {
            bool isThere = ids.TryGetValue(owner, out ObstacleId id);
            if (solid is not Solid it)
            {
                (meshEdits[index], gridEdits[index]) = (MeshEdit.RemoveObstacle(id), GridEdit.RemoveObstacle(id));
            }
            else if (world.Map is NavMesh)
            {
                meshEdits[index] = isThere ? MeshEdit.SetObstacle(id, it.ToVolume()) : MeshEdit.AddObstacle(it.ToVolume());
            }
            else
            {
                Shape outline = it.Outline(world.Frame);
                outline.Tolerance = Walls.Tolerance * world.Map.CellSize;
                gridEdits[index] = isThere ? GridEdit.SetObstacle(id, outline) : GridEdit.AddObstacle(outline);
            }
        }
    }
}
