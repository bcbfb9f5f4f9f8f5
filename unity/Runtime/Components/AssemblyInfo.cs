using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Droveway.Editor")]
