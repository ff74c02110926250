// These are the classes of lists and trees, as LeetCode gives them to TypeScript and JavaScript.
class ListNode {
  val: unknown;
  next: ListNode | null;

  constructor(val: unknown = 0, next: ListNode | null = null) {
    this.val = val;
    this.next = next;
  }
}

class TreeNode {
  val: unknown;
  left: TreeNode | null;
  right: TreeNode | null;

  constructor(val: unknown = 0, left: TreeNode | null = null, right: TreeNode | null = null) {
    this.val = val;
    this.left = left;
    this.right = right;
  }
}

Object.assign(globalThis, { ListNode, TreeNode });
