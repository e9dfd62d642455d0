"""A ``Quaternion`` as a value and as an array."""

import copy
import operator
import pickle

import numpy as np
import pytest

from quaternion_mrf import ONE, I, InputError, J, K, Quaternion
from tests.algebra.strategies import assert_close

ARRAY = np.arange(1.0, 97).reshape(2, 3, 4, 4)  # a last axis of 4 could be mistaken for the components
STACK = Quaternion(ARRAY)
OPERATORS = pytest.mark.parametrize("op", [operator.add, operator.sub, operator.mul, operator.truediv])


def test_the_array_comes_back_in_w_i_j_k_order():
    assert np.array_equal(np.asarray(STACK), ARRAY) and STACK.shape == (2, 3, 4)
    assert np.array_equal([np.asarray(e) for e in (ONE, I, J, K)], np.eye(4))
    assert np.asarray(Quaternion(np.uint8([1, 2, 3, 4]))).dtype == np.float64
    assert STACK.__array__(np.int16).dtype == np.int16


def test_four_components_broadcast():
    q = Quaternion(1, [2, 3], [[4], [5], [6]], 7)
    assert q.shape == (3, 2) and q[2, 1] == Quaternion(1, 3, 6, 7)


def test_the_layout_in_memory_does_not_matter():
    turned = Quaternion(np.asfortranarray(ARRAY))
    assert (turned * turned == STACK * STACK).all()


@pytest.mark.parametrize("components", [(), (1,), ([1, 2, 3],), (1, 2, 3), (1, 2, 3, 4, 5), (ARRAY, 0)])
def test_other_shapes_are_refused(components):
    with pytest.raises(InputError, match=r"one array of shape \(\.\.\., 4\)"):
        Quaternion(*components)


@pytest.mark.parametrize("derive", [operator.pos, operator.neg, operator.itemgetter(0), copy.deepcopy])
def test_a_quaternion_is_immutable(derive):
    q = derive(Quaternion(ARRAY))
    for array in np.asarray(q), q.scalar:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
    with pytest.raises(TypeError):
        q[0] = ONE
    with pytest.raises(AttributeError):
        q.scalar = 0


def test_a_quaternion_shares_nothing_with_arrays_that_can_be_written():
    given = np.ones(4)
    q = same = Quaternion(given)
    given[0] = np.array(q)[1] = 9
    same += 1
    assert q == Quaternion(1, 1, 1, 1)


def test_pickling_keeps_the_value():
    assert (pickle.loads(pickle.dumps(STACK)) == STACK).all()


@OPERATORS
@pytest.mark.parametrize("real", [3, 0.5, True, np.float32(3), np.uint8(3), [1, 2, 3, 4], ARRAY[0, ..., 0]])
@pytest.mark.parametrize("q", [Quaternion(1, 2, 3, 4), STACK], ids=["one", "stack"])
def test_a_bare_number_or_array_is_real_on_either_side(op, real, q):
    embedded = Quaternion(real, 0, 0, 0)
    for found, expected in (op(q, real), op(q, embedded)), (op(real, q), op(embedded, q)):
        assert isinstance(found, Quaternion)
        assert_close(found, expected)


@OPERATORS
@pytest.mark.parametrize("other", [1j, "2", None, np.array([I, None], object), [I, 1j]])
def test_what_is_not_real_is_refused(op, other):
    with pytest.raises(TypeError):
        op(I, other)
    with pytest.raises(TypeError):
        op(other, I)


@OPERATORS
def test_arithmetic_broadcasts_element_by_element(op):
    column, row = STACK[0, :, :1], STACK[1, 0]
    table = op(column, row)
    assert table.shape == (3, 4)
    for m, n in np.ndindex(3, 4):
        assert_close(table[m, n], op(column[m, 0], row[n]))


def test_unary_plus_and_minus_act_on_each_component():
    assert (+STACK == STACK).all() and np.array_equal(np.asarray(-STACK), -ARRAY)


def test_the_inverse_of_zero_is_nan_with_a_warning():
    with pytest.warns(RuntimeWarning):
        assert np.isnan(np.asarray((0 * I).inverse())).all()


@pytest.mark.parametrize(
    "index",
    [1, np.s_[1, 2, 3], np.s_[..., 0], np.s_[:, None, ::-1], np.s_[[0, 1], :, [3, 2]], ARRAY[..., 0] > 50],
)
def test_indices_leave_the_components_alone(index):
    expected = np.stack([ARRAY[..., c][index] for c in range(4)], axis=-1)
    assert np.array_equal(np.asarray(STACK[index]), expected)


def test_one_quaternion_has_no_index_and_no_length():
    assert isinstance(I.scalar, float)
    with pytest.raises(IndexError):
        I[0]
    with pytest.raises(TypeError, match="four components"):
        len(I)


def test_iteration_runs_along_the_first_axis():
    assert len(STACK) == 2 and np.array_equal([np.asarray(q) for q in STACK], ARRAY)


@pytest.mark.parametrize("axis", [None, 0, -1, (0, 2)])
def test_sums_leave_the_components_alone(axis):
    expected = np.stack([ARRAY[..., c].sum(axis) for c in range(4)], axis=-1)
    assert np.array_equal(np.asarray(STACK.sum(axis)), expected)


def test_equality_is_element_by_element():
    q = Quaternion([[[2, 0, 0, 0], [2, 0, 0, 1], [3, 0, 0, 0]]])
    assert (q == 2).tolist() == [[True, False, False]]
    assert (q != 2).tolist() == [[False, True, True]]
    assert I != "i" and I not in [None, 1j]


def test_only_zero_is_false():
    assert [bool(q) for q in (0 * I, ONE, K)] == [False, True, True]


def test_the_repr_is_short_and_makes_the_value_again():
    assert repr(-Quaternion(0, 1, -2.5, 1 / 3)) == "Quaternion(0, -1, 2.5, -0.33333333)"
    assert repr(I * [1, 2]) == "Quaternion([[0., 1., 0., 0.],\n            [0., 2., 0., 0.]])"
    assert (eval(repr(STACK)) == STACK).all()


def test_components_are_given_and_read_by_name():
    q = Quaternion(w=1, i=2, j=3, k=4)
    assert q == Quaternion(1, 2, 3, 4) == Quaternion(1, 2, k=4, j=3)
    assert (q.w, q.i, q.j, q.k) == q.components == (1, 2, 3, 4)
    assert Quaternion(j=5) == 5 * J and Quaternion(w=[1, 2, 3, 4]).shape == (4,)


@pytest.mark.parametrize("by_name", [{"x": 1}, {"w": 2}, {"i": [1, 2], "j": [1, 2, 3]}, {"k": I}])
def test_unknown_repeated_and_unfit_components_are_refused(by_name):
    with pytest.raises(InputError):
        Quaternion(1, **by_name)


def test_a_list_of_quaternions_and_numbers_makes_an_array_of_quaternions():
    assert np.array_equal(np.asarray(Quaternion([ONE, I, J, K])), np.eye(4))
    assert np.asarray(Quaternion([[2, I], [K, 0]]))[:, 0].tolist() == [[2, 0, 0, 0], [0, 0, 0, 1]]
    with pytest.raises(InputError, match="one shape"):
        Quaternion([I, STACK])


@OPERATORS
@pytest.mark.parametrize("collect", [list, tuple, lambda items: np.fromiter(items, object)])
def test_a_list_of_quaternions_is_an_operand_on_either_side(op, collect):
    q, items = Quaternion(1, 2, 3, 4), [I, 1 + J, 3, K]
    assert_close(op(q, collect(items)), [op(q, item) for item in items])
    assert_close(op(collect(items), q), [op(item, q) for item in items])


def test_rounding_and_format_specs_apply_to_each_component():
    q = Quaternion(1.26, -0.004, 2.5, 10)
    assert round(q) == Quaternion(1, 0, 2, 10) and round(q, 1) == q.round(1) == Quaternion(1.3, 0, 2.5, 10)
    assert f"{q:.2f}" == "Quaternion(1.26, -0.00, 2.50, 10.00)" and f"{q}" == str(q) == repr(q)
    assert f"{q[None]:+.0e}" == "Quaternion([[+1e+00, -4e-03, +2e+00, +1e+01]])"
