#nullable enable
using System;

namespace Droveway
{
    /// <summary>A cell of a grid.</summary>
    public readonly struct Cell : IEquatable<Cell>
    {
        /// <summary>Its place along X.</summary>
        public readonly int Column;

        /// <summary>Its place along Y.</summary>
        public readonly int Row;

        /// <summary>The cell in a column and a row.</summary>
        public Cell(int column, int row) => (Column, Row) = (column, row);

        /// <summary>Whether they are the same cell.</summary>
        public static bool operator ==(Cell left, Cell right) => left.Equals(right);

        /// <summary>Whether they are different cells.</summary>
        public static bool operator !=(Cell left, Cell right) => !left.Equals(right);

        /// <summary>Whether it is the same cell.</summary>
        public bool Equals(Cell other) => Column == other.Column && Row == other.Row;

        /// <summary>Whether it is the same cell.</summary>
        public override bool Equals(object? obj) => obj is Cell other && Equals(other);

        /// <summary>A hash for dictionaries.</summary>
        public override int GetHashCode() => (Column, Row).GetHashCode();

        /// <summary>Its column and row.</summary>
        public override string ToString() => $"({Column}, {Row})";
    }
}
