"""The functions and classes of the paper as ``quaternion_mrf`` exports them. A port can skip this package.

Each checks its arguments, raises ``InputError`` if they cannot be used, and then calls the plain function
or its fast twin. That keeps the checks out of the code that mirrors the equations.
"""
