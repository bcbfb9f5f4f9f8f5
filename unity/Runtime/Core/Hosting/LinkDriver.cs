#nullable enable
using System;
using System.Collections.Generic;
using System.Numerics;

namespace Droveway.Hosting
{
    /// <summary>A link as Unity's NavMeshLink describes one, in world space.</summary>
    internal readonly struct Passage
    {
        private readonly Vector3 start, end;
        private readonly float width, costModifier;
        private readonly int area;
        private readonly bool isTwoWay;

        public Passage(Vector3 start, Vector3 end, float width, float costModifier, int area, bool isTwoWay) =>
            (this.start, this.end, this.width, this.costModifier, this.area, this.isTwoWay) =
                (start, end, width, costModifier, area, isTwoWay);

        /// <summary>From the middle of each end to its side.</summary>
        public Vector3 HalfWidth
        {
            get
            {
                var side = new Vector3(end.Z - start.Z, 0, start.X - end.X);
                return (side.LengthSquared() > 1e-12f ? Vector3.Normalize(side) : Vector3.UnitX) * (Math.Max(width, 0) / 2);
            }
        }

        public bool IsSameAs(Passage other) =>
            (start, end, width, costModifier, area, isTwoWay).Equals(
                (other.start, other.end, other.width, other.costModifier, other.area, other.isTwoWay));

        public Link ToLink()
        {
            Vector3 side = HalfWidth;
            Link link = width > 0 ? Link.BetweenEdges(start - side, start + side, end - side, end + side) : new Link(start, end);
            (link.Area, link.OneWay) = (area, !isTwoWay);
            link.Cost = costModifier < 0 ? null : costModifier * Vector3.Distance(start, end);
            return link;
        }
    }

    /// <summary>Keeps a link in every mesh.</summary>
    internal sealed class LinkDriver : Member
    {
        private readonly Func<Passage> describe;
        private readonly Dictionary<World, LinkId> placed = new();
        private Passage last;

        public LinkDriver(IOwner owner, Func<Passage> describe) : base(owner) => this.describe = describe;

        public override void Step(float seconds)
        {
            Passage passage = describe();
            bool hasChanged = !passage.IsSameAs(last);
            last = passage;
            for (int index = 0; index < Stage!.Worlds.Count; index++)
            {
                World world = Stage.Worlds[index];
                if (hasChanged)
                {
                    Leave(world);
                }
                if (world.Map is NavMesh mesh && !placed.ContainsKey(world))
                {
                    LinkId id = mesh.AddLink(passage.ToLink());
                    (placed[world], world.Links[id]) = (id, this);
                }
            }
        }

        public override void Leave(World world)
        {
            if (placed.Remove(world, out LinkId id))
            {
                world.Links.Remove(id);
                ((NavMesh)world.Map).Apply(MeshEdit.RemoveLink(id));
            }
        }
    }
}
